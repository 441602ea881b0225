GRANT {privileges} ON {object} TO {account};
