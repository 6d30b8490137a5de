CREATE TABLE [bad] ([delivery] nvarchar(40) NOT NULL, [input] nvarchar(max) NOT NULL, [line] bigint NOT NULL, [problems] nvarchar(max) NOT NULL, [record] nvarchar(max) NOT NULL)
GO
CREATE INDEX [ix_bad] ON [bad] ([delivery])
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
DELETE FROM [dbo].[bad] WHERE [delivery] = @P0
GO
INSERT INTO [dbo].[bad] ([delivery], [input], [line], [problems], [record]) VALUES (@P0, @P1, @P2, @P3, @P4)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
