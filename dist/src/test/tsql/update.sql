IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL, c1 decimal(19,4) NULL)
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
SELECT COUNT(*) FROM (SELECT s.n, s.last_n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS s ON s.n = r.n WHERE r.kept IN (SELECT d.kept FROM #flatbed_0_0_repeats AS d INNER JOIN #flatbed_0_0_rows AS a ON a.n = d.n INNER JOIN #flatbed_0_0_rows AS k ON k.n = d.kept WHERE (a.c1 <> k.c1 OR (a.c1 IS NULL AND k.c1 IS NOT NULL) OR (a.c1 IS NOT NULL AND k.c1 IS NULL)))) AS q
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS s ON s.n = r.n WHERE r.kept IN (SELECT d.kept FROM #flatbed_0_0_repeats AS d INNER JOIN #flatbed_0_0_rows AS a ON a.n = d.n INNER JOIN #flatbed_0_0_rows AS k ON k.n = d.kept WHERE (a.c1 <> k.c1 OR (a.c1 IS NULL AND k.c1 IS NOT NULL) OR (a.c1 IS NOT NULL AND k.c1 IS NULL)))
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 7e50e0d4-ca68-3d19-a500-07c9ba8c5297', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[Or]]ders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_found AS f WHERE f.n = s.n)
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_0_0_rows
GO
DROP TABLE #flatbed_0_0_repeats
GO
DROP TABLE #flatbed_0_0_found
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
