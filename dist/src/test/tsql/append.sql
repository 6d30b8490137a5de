IF @@TRANCOUNT > 0 COMMIT TRAN
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 bigint NULL, c1 nvarchar(10) COLLATE Latin1_General_CI_AS NULL, c2 nvarchar(40) NULL, c3 decimal(19,4) NULL, c4 nvarchar(max) COLLATE Latin1_General_CI_AS NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SET IDENTITY_INSERT [dbo].[Or]]ders] ON
GO
INSERT INTO [dbo].[Or]]ders] ([id], [code], [seen], [total], [note]) SELECT CAST(s.c0 AS int), CAST(s.c1 AS varchar(10)), CAST(s.c2 AS datetime), CAST(s.c3 AS money), CAST(s.c4 AS nvarchar(max)) FROM #flatbed_0_0_rows AS s ORDER BY s.n
GO
SET IDENTITY_INSERT [dbo].[Or]]ders] OFF
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
DROP TABLE #flatbed_0_0_rows
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
