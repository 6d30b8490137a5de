CREATE TABLE [staged] (delivery nvarchar(40) NOT NULL, line bigint NOT NULL, record nvarchar(max) NOT NULL, pipeline nvarchar(400) NULL, format_version bigint NULL, PRIMARY KEY (delivery, line))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_raw (c0 bigint NULL, c1 nvarchar(40) COLLATE Latin1_General_CI_AS NULL, c2 nvarchar(max) COLLATE Latin1_General_CI_AS NULL, c3 nvarchar(400) COLLATE Latin1_General_CI_AS NULL, c4 bigint NULL)
GO
INSERT INTO [dbo].[staged] ([line], [delivery], [record], [pipeline], [format_version]) SELECT c0, CAST(c1 AS nvarchar(40)), CAST(c2 AS nvarchar(max)), CAST(c3 AS nvarchar(400)), c4 FROM #flatbed_raw
GO
SELECT COUNT(*) FROM [dbo].[staged] WHERE [delivery] = 'DELIVERY'
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT [record], [format_version] FROM [dbo].[staged] WHERE [delivery] = @P0 ORDER BY [line]
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_raw
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT DISTINCT [delivery] FROM [dbo].[staged] WITH (READPAST, READCOMMITTEDLOCK) WHERE [delivery] < @P0 AND [pipeline] = @P1
GO
DELETE FROM [dbo].[staged] WHERE [delivery] = @P0
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
