CREATE TABLE #flatbed_lookup0 (n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
SELECT s.n, t.[id] FROM #flatbed_lookup0 AS s INNER JOIN [dbo].[orders] AS t ON t.[code] = CAST(s.c0 AS varchar(10))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT s.n, t.[id] FROM #flatbed_lookup0 AS s INNER JOIN [dbo].[orders] AS t ON t.[code] = CAST(s.c0 AS varchar(10))
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed e1c712be-864b-3f32-b5ea-f622027cdf5b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
INSERT INTO [dbo].[orders] ([code]) SELECT CAST(k.c0 AS varchar(10)) FROM #flatbed_lookup0 AS k WHERE k.n IN (SELECT MIN(s.n) FROM #flatbed_lookup0 AS s WHERE NOT EXISTS (SELECT 1 FROM [dbo].[orders] AS t WITH (UPDLOCK, HOLDLOCK) WHERE t.[code] = CAST(s.c0 AS varchar(10))) GROUP BY CAST(s.c0 AS varchar(10))) ORDER BY k.n
GO
SELECT s.n, t.[id] FROM #flatbed_lookup0 AS s INNER JOIN [dbo].[orders] AS t ON t.[code] = CAST(s.c0 AS varchar(10))
GO
TRUNCATE TABLE #flatbed_lookup0
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_lookup0
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
