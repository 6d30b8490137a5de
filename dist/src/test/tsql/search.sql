IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_0_0_rows AS s GROUP BY CAST(s.c0 AS varchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_0_rows AS s ON CAST(s.c0 AS varchar(10)) = CAST(k.c0 AS varchar(10)) WHERE s.n <> k.n
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed e1c712be-864b-3f32-b5ea-f622027cdf5b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[orders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(s.c0 AS varchar(10)) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) ORDER BY s.n
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SET XACT_ABORT OFF
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_0_0_rows AS s GROUP BY CAST(s.c0 AS varchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_0_rows AS s ON CAST(s.c0 AS varchar(10)) = CAST(k.c0 AS varchar(10)) WHERE s.n <> k.n
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed e1c712be-864b-3f32-b5ea-f622027cdf5b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[orders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
CREATE INDEX ix_n ON #flatbed_0_0_rows (n)
GO
CREATE INDEX ix_n ON #flatbed_0_0_repeats (n)
GO
CREATE INDEX ix_kept ON #flatbed_0_0_repeats (kept)
GO
CREATE INDEX ix_n ON #flatbed_0_0_found (n)
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 0 AND s.n < 2
GO
IF @@TRANCOUNT = 0 BEGIN BEGIN TRAN IF @@TRANCOUNT = 2 COMMIT TRAN END SAVE TRAN [S10001]
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(s.c0 AS varchar(10)) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 0 AND s.n < 2 ORDER BY s.n
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN [S10001]
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 0 AND s.n < 1
GO
IF @@TRANCOUNT = 0 BEGIN BEGIN TRAN IF @@TRANCOUNT = 2 COMMIT TRAN END SAVE TRAN [S10002]
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(s.c0 AS varchar(10)) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 0 AND s.n < 1 ORDER BY s.n
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 1 AND s.n < 2
GO
IF @@TRANCOUNT = 0 BEGIN BEGIN TRAN IF @@TRANCOUNT = 2 COMMIT TRAN END SAVE TRAN [S10003]
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(s.c0 AS varchar(10)) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND s.n >= 1 AND s.n < 2 ORDER BY s.n
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN [S10003]
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_rows AS s WHERE s.n = 1
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS s ON s.n = r.n WHERE r.kept = 1 AND r.n <> r.kept
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
