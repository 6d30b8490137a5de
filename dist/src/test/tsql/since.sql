DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 19c28388-e508-38ab-8a04-3b383379574e', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 608397dc-7bdf-3ad8-9454-e4de72b90933', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
WHILE @@TRANCOUNT > 1 COMMIT TRANSACTION
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT * FROM (select id from orders o
) AS q WHERE 1 = 0
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
CREATE TABLE [dbo].[flatbed_marks] (pipeline nvarchar(400) NOT NULL, part int NOT NULL, format_version int NOT NULL, delivery varchar(40) NULL, since_column nvarchar(400) NULL, mark nvarchar(400) NULL, query_digests varchar(120) NULL, sent nvarchar(max) NOT NULL, PRIMARY KEY (pipeline, part))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT delivery, since_column, mark, sent, format_version, query_digests FROM [dbo].[flatbed_marks] WHERE pipeline = @P0 AND part = 0
GO
SELECT sent FROM [dbo].[flatbed_marks] WHERE pipeline = @P0 AND part > 0
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
SELECT * FROM (select id from orders o
) AS q WHERE q.[c0] IS NULL
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
SELECT * FROM (select id from orders o
) AS q WHERE q.[c0] >= CAST(@P0 AS bigint) ORDER BY  id
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 608397dc-7bdf-3ad8-9454-e4de72b90933', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
DELETE FROM [dbo].[flatbed_marks] WHERE pipeline = @P0 AND part = 0 AND delivery = @P1
GO
INSERT INTO [dbo].[flatbed_marks] (pipeline, part, format_version, delivery, since_column, mark, query_digests, sent) VALUES (@P0, 0, 2, @P1, @P2, @P3, @P4, @P5)
GO
DELETE FROM [dbo].[flatbed_marks] WHERE pipeline = @P0 AND part > 0
GO
INSERT INTO [dbo].[flatbed_marks] (pipeline, part, format_version, sent) VALUES (@P0, 1, 2, @P1)
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
