-- A session has no zone, and AT TIME ZONE takes only Windows' names. By failing, this has scdd refuse a
-- job that is not in UTC if one of its times is a datetimeoffset.
RAISERROR('SQL Server does not know IANA time zones', 16, 1);
