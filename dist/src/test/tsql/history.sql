IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_values (n bigint NULL, v0 nvarchar(40) NULL, v1 nvarchar(40) NULL)
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 bigint NULL, c1 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
CREATE TABLE #flatbed_0_0_changed (n bigint NULL, anew bigint NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT COUNT(DISTINCT CAST(s.c0 AS int)) FROM #flatbed_0_0_rows AS s
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_0_0_rows AS s GROUP BY CAST(s.c0 AS int) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_0_rows AS s ON CAST(s.c0 AS int) = CAST(k.c0 AS int) WHERE s.n <> k.n
GO
SELECT COUNT(*) FROM (SELECT s.n, s.last_n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS s ON s.n = r.n WHERE r.kept IN (SELECT d.kept FROM #flatbed_0_0_repeats AS d INNER JOIN #flatbed_0_0_rows AS a ON a.n = d.n INNER JOIN #flatbed_0_0_rows AS k ON k.n = d.kept WHERE (CAST(a.c1 AS varbinary(max)) <> CAST(k.c1 AS varbinary(max)) OR (a.c1 IS NULL AND k.c1 IS NOT NULL) OR (a.c1 IS NOT NULL AND k.c1 IS NULL)))) AS q
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 14372247-593f-30a7-9c55-5c8cb56b2101', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
SELECT COUNT(*) FROM [dbo].[prices] AS t WHERE 1 = 1 AND t.[valid_to] IS NULL AND (t.[valid_from] IS NULL OR t.[valid_from] <= (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v))
GO
UPDATE t SET [valid_to] = NULL FROM [dbo].[prices] AS t WHERE t.[valid_from] = (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v) AND t.[valid_to] = (SELECT CAST(v.v1 AS datetime) FROM #flatbed_0_values AS v) AND EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[sku] = CAST(s.c0 AS int))
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[sku] = CAST(s.c0 AS int) AND t.[valid_to] IS NULL
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_rows AS s WHERE s.n IN (SELECT f.n FROM #flatbed_0_0_found AS f GROUP BY f.n HAVING COUNT(*) > 1)
GO
SELECT DISTINCT s.n, s.last_n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t ON t.[sku] = CAST(s.c0 AS int) WHERE t.[valid_from] > (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v) OR t.[valid_to] > (SELECT CAST(v.v1 AS datetime) FROM #flatbed_0_values AS v)
GO
INSERT INTO #flatbed_0_0_changed (n, anew) SELECT s.n, CASE WHEN (t.[valid_from] IS NULL OR t.[valid_from] < (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v)) AND ((CAST(CAST(t.[label] AS nvarchar(10)) AS varbinary(max)) <> CAST(CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) AS varbinary(max)) OR (CAST(t.[label] AS nvarchar(10)) IS NULL AND CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) IS NOT NULL) OR (CAST(t.[label] AS nvarchar(10)) IS NOT NULL AND CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) IS NULL))) THEN 1 ELSE 0 END FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t ON t.[sku] = CAST(s.c0 AS int) AND t.[valid_to] IS NULL WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND ((CAST(CAST(t.[label] AS nvarchar(10)) AS varbinary(max)) <> CAST(CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) AS varbinary(max)) OR (CAST(t.[label] AS nvarchar(10)) IS NULL AND CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) IS NOT NULL) OR (CAST(t.[label] AS nvarchar(10)) IS NOT NULL AND CAST(CAST(s.c1 AS varchar(10)) AS nvarchar(10)) IS NULL)))
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 0)
GO
UPDATE t SET [label] = CAST(s.c1 AS varchar(10)) FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t ON t.[sku] = CAST(s.c0 AS int) AND t.[valid_to] IS NULL WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 0)
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 1)
GO
UPDATE t SET [valid_to] = (SELECT CAST(v.v1 AS datetime) FROM #flatbed_0_values AS v) FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t ON t.[sku] = CAST(s.c0 AS int) AND t.[valid_to] IS NULL WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 1)
GO
SELECT COUNT(*) FROM #flatbed_0_0_rows AS s WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 1)
GO
INSERT INTO [dbo].[prices] ([sku], [label], [valid_from], [valid_to], [owner]) SELECT CAST(s.c0 AS int), CAST(s.c1 AS varchar(10)), (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v), CAST(NULL AS datetime), t.[owner] FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[prices] AS t ON t.[sku] = CAST(s.c0 AS int) AND t.[valid_to] = (SELECT CAST(v.v1 AS datetime) FROM #flatbed_0_values AS v) AND (t.[valid_from] IS NULL OR t.[valid_from] < (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v)) WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_changed AS c WHERE c.n = s.n AND c.anew = 1) ORDER BY s.c0
GO
SELECT COUNT(*) FROM [dbo].[prices] AS t WHERE 1 = 1 AND t.[valid_to] IS NULL AND (t.[valid_from] IS NULL OR t.[valid_from] <= (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v)) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[sku] = CAST(s.c0 AS int))
GO
UPDATE t SET [valid_to] = (SELECT CAST(v.v1 AS datetime) FROM #flatbed_0_values AS v) FROM [dbo].[prices] AS t WHERE 1 = 1 AND t.[valid_to] IS NULL AND (t.[valid_from] IS NULL OR t.[valid_from] <= (SELECT CAST(v.v0 AS datetime) FROM #flatbed_0_values AS v)) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t.[sku] = CAST(s.c0 AS int))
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
DROP TABLE #flatbed_0_0_changed
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
