IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_values (n bigint NULL, v0 decimal(19,4) NULL)
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
CREATE TABLE #flatbed_1_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_1_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_1_0_found (n bigint NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_0_0_rows AS s GROUP BY CAST(s.c0 AS varchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_0_rows AS s ON CAST(s.c0 AS varchar(10)) = CAST(k.c0 AS varchar(10)) WHERE s.n <> k.n
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 7e50e0d4-ca68-3d19-a500-07c9ba8c5297', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
SELECT COUNT(*) FROM [dbo].[Or]]ders] AS t WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10))) AND 1 = 1 AND NOT (t.[total] IS NOT NULL AND t.[total] = (SELECT CAST(v.v0 AS money) FROM #flatbed_0_values AS v))
GO
UPDATE t SET [total] = DEFAULT FROM [dbo].[Or]]ders] AS t WHERE 1 = 1 AND (t.[total] IS NOT NULL AND t.[total] = (SELECT CAST(v.v0 AS money) FROM #flatbed_0_values AS v)) AND EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10)))
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[Or]]ders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
INSERT INTO #flatbed_1_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_1_0_rows AS s GROUP BY CAST(s.c0 AS varchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_1_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_1_0_repeats AS r INNER JOIN #flatbed_1_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_1_0_rows AS s ON CAST(s.c0 AS varchar(10)) = CAST(k.c0 AS varchar(10)) WHERE s.n <> k.n
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed e1c712be-864b-3f32-b5ea-f622027cdf5b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
SELECT COUNT(*) FROM [dbo].[orders] AS t WHERE 1 = 1 AND 1 = 1
GO
INSERT INTO #flatbed_1_0_found (n) SELECT s.n FROM #flatbed_1_0_rows AS s INNER JOIN [dbo].[orders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_1_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_1_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
SELECT COUNT(*) FROM [dbo].[orders] AS t WHERE 1 = 1 AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM #flatbed_1_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10)))
GO
DELETE t0 FROM [dbo].[orders] AS t0 WITH (UPDLOCK, HOLDLOCK) WHERE 1 = 1 AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM #flatbed_1_0_rows AS s WHERE t0.[code] = CAST(s.c0 AS varchar(10)))
GO
SELECT COUNT(*) FROM [dbo].[Or]]ders] AS t WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10))) AND 1 = 1 AND NOT (t.[total] IS NOT NULL AND t.[total] = (SELECT CAST(v.v0 AS money) FROM #flatbed_0_values AS v)) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10)))
GO
UPDATE t SET [total] = (SELECT CAST(v.v0 AS money) FROM #flatbed_0_values AS v) FROM [dbo].[Or]]ders] AS t WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10))) AND 1 = 1 AND NOT (t.[total] IS NOT NULL AND t.[total] = (SELECT CAST(v.v0 AS money) FROM #flatbed_0_values AS v)) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[code] = CAST(s.c0 AS varchar(10)))
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_0_values
GO
DROP TABLE #flatbed_0_0_rows
GO
DROP TABLE #flatbed_0_0_repeats
GO
DROP TABLE #flatbed_0_0_found
GO
DROP TABLE #flatbed_1_0_rows
GO
DROP TABLE #flatbed_1_0_repeats
GO
DROP TABLE #flatbed_1_0_found
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
