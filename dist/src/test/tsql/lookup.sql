CREATE TABLE #flatbed_lookup (n bigint NULL, c0 nvarchar(10) COLLATE Latin1_General_CI_AS NULL)
GO
SELECT s.n, t.[id] FROM #flatbed_lookup AS s INNER JOIN (SELECT * FROM [dbo].[orders] WHERE code <> @P0
) AS t ON t.[code] = CAST(s.c0 AS varchar(10))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT s.n, t.[id] FROM #flatbed_lookup AS s INNER JOIN (SELECT * FROM [dbo].[orders] WHERE code <> @P0
) AS t ON t.[code] = CAST(s.c0 AS varchar(10))
GO
TRUNCATE TABLE #flatbed_lookup
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_lookup
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
