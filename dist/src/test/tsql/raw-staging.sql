CREATE TABLE [staged] (delivery nvarchar(40) NOT NULL, line bigint NOT NULL, record nvarchar(max) NOT NULL, pipeline nvarchar(400) NULL, format_version bigint NULL, PRIMARY KEY (delivery, line))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT [record], [format_version] FROM [dbo].[staged] WHERE [delivery] = @P0 ORDER BY [line]
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
SELECT DISTINCT [delivery] FROM [dbo].[staged] WITH (READPAST, READCOMMITTEDLOCK) WHERE [delivery] < @P0 AND [pipeline] = @P1
GO
DELETE FROM [dbo].[staged] WHERE [delivery] = @P0
GO
