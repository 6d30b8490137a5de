SET XACT_ABORT ON; SET ANSI_WARNINGS ON; SET NOCOUNT OFF; SET LOCK_TIMEOUT 60000
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
CREATE TABLE [made] ([n] bigint NULL, [a] nvarchar(max) NULL, [b] nvarchar(9) NULL, [c] decimal(9,2) NULL, [d] float NULL, [e] bit NULL, [f] date NULL, [g] time NULL, [h] datetime2 NULL, [i] datetimeoffset NULL, UNIQUE ([n]))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
SELECT c.name, COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), c.max_length, c.precision, c.scale, c.collation_name,
  CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int), c.is_nullable, c.is_identity, c.is_computed, c.default_object_id,
  COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType')
FROM sys.columns AS c WHERE c.object_id = OBJECT_ID(@P0) ORDER BY c.column_id
GO
SELECT COL_NAME(k.object_id, k.column_id) FROM sys.indexes AS i
  INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.object_id = OBJECT_ID(@P0) AND i.is_primary_key = 1
GO
SELECT f.constraint_object_id, SCHEMA_NAME(p.schema_id), p.name,
  COL_NAME(f.parent_object_id, f.parent_column_id), COL_NAME(f.referenced_object_id, f.referenced_column_id)
FROM sys.foreign_key_columns AS f INNER JOIN sys.objects AS p ON p.object_id = f.referenced_object_id
WHERE f.parent_object_id = OBJECT_ID(@P0) ORDER BY f.constraint_object_id, f.constraint_column_id
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
SELECT c.name, COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), c.max_length, c.precision, c.scale, c.collation_name,
  CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int), c.is_nullable, c.is_identity, c.is_computed, c.default_object_id,
  COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType')
FROM sys.columns AS c WHERE c.object_id = OBJECT_ID(@P0) ORDER BY c.column_id
GO
SELECT COL_NAME(k.object_id, k.column_id) FROM sys.indexes AS i
  INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.object_id = OBJECT_ID(@P0) AND i.is_primary_key = 1
GO
SELECT f.constraint_object_id, SCHEMA_NAME(p.schema_id), p.name,
  COL_NAME(f.parent_object_id, f.parent_column_id), COL_NAME(f.referenced_object_id, f.referenced_column_id)
FROM sys.foreign_key_columns AS f INNER JOIN sys.objects AS p ON p.object_id = f.referenced_object_id
WHERE f.parent_object_id = OBJECT_ID(@P0) ORDER BY f.constraint_object_id, f.constraint_column_id
GO
SELECT s.name, t.name FROM sys.objects AS t INNER JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE t.name = @P0 AND t.type IN ('U', 'V', 'SN') ORDER BY CASE s.name WHEN 'dbo' THEN 0 WHEN SCHEMA_NAME() THEN 1 ELSE 2 END, s.name
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
CREATE TABLE dbo.flatbed_deliveries (
  delivery varchar(40) NOT NULL,
  part int NOT NULL,
  format_version int NOT NULL,
  state varchar(10) NOT NULL,
  claim varchar(64) NOT NULL UNIQUE,
  pipeline nvarchar(400) NULL,
  table_name nvarchar(400) NULL,
  file_name nvarchar(400) NULL,
  file_size bigint NULL,
  digest varchar(64) NULL,
  head varchar(16) NULL,
  variant varchar(64) NULL,
  records bigint NULL,
  PRIMARY KEY (delivery, part))
GO
CREATE INDEX flatbed_deliveries_head ON dbo.flatbed_deliveries (head)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT SCHEMA_NAME(o.schema_id), o.name,
  (SELECT COUNT(*) FROM sys.triggers AS g WHERE g.parent_id = o.object_id AND g.is_instead_of_trigger = 1), RTRIM(o.type)
FROM sys.objects AS o WHERE o.object_id = OBJECT_ID(@P0)
GO
SELECT c.name, COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), c.max_length, c.precision, c.scale, c.collation_name,
  CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int), c.is_nullable, c.is_identity, c.is_computed, c.default_object_id,
  COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType')
FROM sys.columns AS c WHERE c.object_id = OBJECT_ID(@P0) ORDER BY c.column_id
GO
SELECT COL_NAME(k.object_id, k.column_id) FROM sys.indexes AS i
  INNER JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.object_id = OBJECT_ID(@P0) AND i.is_primary_key = 1
GO
SELECT f.constraint_object_id, SCHEMA_NAME(p.schema_id), p.name,
  COL_NAME(f.parent_object_id, f.parent_column_id), COL_NAME(f.referenced_object_id, f.referenced_column_id)
FROM sys.foreign_key_columns AS f INNER JOIN sys.objects AS p ON p.object_id = f.referenced_object_id
WHERE f.parent_object_id = OBJECT_ID(@P0) ORDER BY f.constraint_object_id, f.constraint_column_id
GO
SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant, format_version FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE head IN (CAST(@P0 AS varchar(16))) AND table_name = @P1 AND records > 0 ORDER BY delivery
GO
SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant, format_version FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE head = '' AND file_name = @P0 AND table_name = @P1 AND records > 0 ORDER BY delivery
GO
SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant, format_version FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE head IN (CAST(@P0 AS varchar(16)), CAST(@P1 AS varchar(16))) AND table_name = @P2 AND records > 0 ORDER BY delivery
GO
CREATE TABLE #flatbed_0_0_rows (n bigint NULL, last_n bigint NULL, c0 bigint NULL)
GO
CREATE TABLE #flatbed_0_0_repeats (n bigint NULL, kept bigint NULL)
GO
CREATE TABLE #flatbed_0_0_found (n bigint NULL)
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
INSERT INTO [dbo].[flatbed_deliveries] (delivery, part, format_version, state, claim, pipeline, table_name, file_name, file_size, digest, head, variant) VALUES (@P0, @P1, @P2, @P3, @P4, @P5, @P6, @P7, @P8, @P9, @P10, @P11)
GO
SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant, format_version FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE head IN (CAST(@P0 AS varchar(16))) AND table_name = @P1 AND records > 0 ORDER BY delivery
GO
INSERT INTO [dbo].[flatbed_deliveries] (delivery, part, format_version, state, claim, pipeline, table_name, file_name, file_size, digest, head, variant) VALUES (@P0, @P1, @P2, @P3, @P4, @P5, @P6, @P7, @P8, @P9, @P10, @P11)
GO
SELECT delivery, pipeline, table_name, file_name, claim, file_size, digest, head, variant, format_version FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE head IN (CAST(@P0 AS varchar(16))) AND table_name = @P1 AND records > 0 ORDER BY delivery
GO
SELECT COUNT(DISTINCT s.c0) FROM #flatbed_0_0_rows AS s
GO
DECLARE @result int, @wait int = @@LOCK_TIMEOUT; SELECT @result = COUNT(*) FROM sys.schemas WHERE 1 = 0;
EXEC @result = sp_getapplock @Resource = N'flatbed 6f253112-cb6e-3150-b54c-7105111ecc7b', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = @wait;
IF @result < 0 RAISERROR ('Lock request time out period exceeded: another delivery has the table or the pipeline.', 16, 1)
GO
INSERT INTO #flatbed_0_0_found (n) SELECT s.n FROM #flatbed_0_0_rows AS s INNER JOIN [dbo].[made] AS t WITH (UPDLOCK, HOLDLOCK) ON t.[n] = s.c0
GO
SELECT COUNT(DISTINCT s.n) FROM #flatbed_0_0_found AS s
GO
SELECT @@TRANCOUNT, XACT_STATE()
GO
UPDATE [dbo].[flatbed_deliveries] SET records = @P0, claim = CONCAT(delivery, '/', part) WHERE delivery = CAST(@P1 AS varchar(40))
GO
IF @@TRANCOUNT > 0 COMMIT TRAN
GO
SELECT s.name, t.name FROM sys.objects AS t INNER JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE t.name = @P0 AND t.type IN ('U', 'V', 'SN') ORDER BY CASE s.name WHEN 'dbo' THEN 0 WHEN SCHEMA_NAME() THEN 1 ELSE 2 END, s.name
GO
INSERT INTO [dbo].[flatbed_deliveries] (delivery, part, format_version, state, claim) VALUES (@P0, 0, @P1, @P2, @P3)
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
SELECT state FROM [dbo].[flatbed_deliveries] WITH (READPAST, READCOMMITTEDLOCK) WHERE delivery = CAST(@P0 AS varchar(40)) AND part = 0
GO
IF COL_LENGTH('sys.databases', 'delayed_durability') IS NOT NULL EXEC ('IF EXISTS (SELECT 1 FROM sys.databases WHERE name = DB_NAME() AND delayed_durability = 2) EXEC sys.sp_flush_log')
GO
IF @@TRANCOUNT > 0 ROLLBACK TRAN
GO
