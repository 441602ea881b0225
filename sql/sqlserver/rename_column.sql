EXEC sp_rename {former_text}, {name_text}, 'COLUMN';
