IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
CREATE TABLE #flatbed_0_0_keys (n bigint NULL, k0_0 int NULL)
GO
CREATE TABLE #flatbed_0_1_rows (n bigint NULL, last_n bigint NULL, pn bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
CREATE TABLE #flatbed_0_1_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_1_found (n bigint NULL)
GO
CREATE TABLE #flatbed_0_1_keys (n bigint NULL, k0_0 int NULL, k1_0 int NULL)
GO
CREATE TABLE #flatbed_0_2_rows (n bigint NULL, last_n bigint NULL, pn bigint NULL, c0 nvarchar(50) COLLATE Latin1_General_CI_AS NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT MIN(s.n), MIN(s.n) FROM #flatbed_0_0_rows AS s GROUP BY CAST(s.c0 AS varchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_0_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_0_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_0_rows AS s ON CAST(s.c0 AS varchar(10)) = CAST(k.c0 AS varchar(10)) WHERE s.n <> k.n
GO
UPDATE t SET pn = r.kept FROM #flatbed_0_0_repeats AS r INNER JOIN #flatbed_0_1_rows AS t ON t.pn = r.n WHERE r.n <> r.kept
GO
INSERT INTO #flatbed_0_1_repeats (n, kept) SELECT MAX(s.n), MAX(s.n) FROM #flatbed_0_1_rows AS s GROUP BY s.pn, CAST(s.c0 AS nvarchar(10)) HAVING COUNT(*) > 1
GO
INSERT INTO #flatbed_0_1_repeats (n, kept) SELECT s.n, k.n FROM #flatbed_0_1_repeats AS r INNER JOIN #flatbed_0_1_rows AS k ON k.n = r.n INNER JOIN #flatbed_0_1_rows AS s ON s.pn = k.pn AND CAST(s.c0 AS nvarchar(10)) = CAST(k.c0 AS nvarchar(10)) WHERE s.n <> k.n
GO
UPDATE t SET pn = r.kept FROM #flatbed_0_1_repeats AS r INNER JOIN #flatbed_0_2_rows AS t ON t.pn = r.n WHERE r.n <> r.kept
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed e1c712be-864b-3f32-b5ea-f622027cdf5b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 321e0f35-0c7f-37d2-82bd-1f29a78f359e', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 10f571c5-acf4-3a13-998d-941642590827', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
DELETE t2 FROM [dbo].[notes] AS t2 WITH (UPDLOCK, HOLDLOCK) WHERE EXISTS (SELECT 1 FROM [dbo].[items] AS t1 WHERE t1.[id] = t2.[item_id] AND EXISTS (SELECT 1 FROM [dbo].[orders] AS t0 WHERE t0.[id] = t1.[order_id] AND EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t0.[code] = CAST(s.c0 AS varchar(10)))))
GO
DELETE t1 FROM [dbo].[items] AS t1 WITH (UPDLOCK, HOLDLOCK) WHERE EXISTS (SELECT 1 FROM [dbo].[orders] AS t0 WHERE t0.[id] = t1.[order_id] AND EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t0.[code] = CAST(s.c0 AS varchar(10))))
GO
DELETE t0 FROM [dbo].[orders] AS t0 WITH (UPDLOCK, HOLDLOCK) WHERE EXISTS (SELECT 1 FROM #flatbed_0_0_rows AS s WHERE t0.[code] = CAST(s.c0 AS varchar(10)))
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[orders] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[code] = CAST(s.c0 AS varchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(s.c0 AS varchar(10)) FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) ORDER BY s.n
GO
INSERT INTO #flatbed_0_0_keys (n, k0_0) SELECT s.n, t.[id] FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[orders] AS t ON t.[code] = CAST(s.c0 AS varchar(10)) WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_rows AS s WHERE s.n IN (SELECT k.n FROM #flatbed_0_0_keys AS k GROUP BY k.n HAVING COUNT(*) > 1)
GO
SELECT s.n, s.last_n FROM #flatbed_0_0_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_0_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_0_keys AS k WHERE k.n = s.n)
GO
INSERT INTO #flatbed_0_1_found (n) SELECT s.n FROM #flatbed_0_1_rows AS s INNER JOIN #flatbed_0_0_keys AS p ON p.n = s.pn INNER JOIN [dbo].[items] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[order_id] = p.k0_0 AND t.[sku] = CAST(s.c0 AS nvarchar(10))
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_1_found AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_1_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
INSERT INTO [dbo].[items] ([sku], [order_id]) SELECT CAST(s.c0 AS nvarchar(10)), p.k0_0 FROM #flatbed_0_1_rows AS s INNER JOIN #flatbed_0_0_keys AS p ON p.n = s.pn WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_1_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) ORDER BY s.n
GO
INSERT INTO #flatbed_0_1_keys (n, k0_0, k1_0) SELECT s.n, p.k0_0, t.[id] FROM #flatbed_0_1_rows AS s INNER JOIN #flatbed_0_0_keys AS p ON p.n = s.pn INNER JOIN [dbo].[items] AS t ON t.[order_id] = p.k0_0 AND t.[sku] = CAST(s.c0 AS nvarchar(10)) WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_1_repeats AS r WHERE r.n = s.n AND r.kept <> r.n)
GO
SELECT s.n, s.last_n FROM #flatbed_0_1_rows AS s WHERE s.n IN (SELECT k.n FROM #flatbed_0_1_keys AS k GROUP BY k.n HAVING COUNT(*) > 1)
GO
SELECT s.n, s.last_n FROM #flatbed_0_1_rows AS s WHERE NOT EXISTS (SELECT 1 FROM #flatbed_0_1_repeats AS r WHERE r.n = s.n AND r.kept <> r.n) AND NOT EXISTS (SELECT 1 FROM #flatbed_0_1_keys AS k WHERE k.n = s.n)
GO
INSERT INTO [dbo].[notes] ([note], [item_id], [order_id]) SELECT CAST(s.c0 AS nvarchar(50)), p.k1_0, p.k0_0 FROM #flatbed_0_2_rows AS s INNER JOIN #flatbed_0_1_keys AS p ON p.n = s.pn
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
DROP TABLE #flatbed_0_0_keys
GO
DROP TABLE #flatbed_0_1_rows
GO
DROP TABLE #flatbed_0_1_repeats
GO
DROP TABLE #flatbed_0_1_found
GO
DROP TABLE #flatbed_0_1_keys
GO
DROP TABLE #flatbed_0_2_rows
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
