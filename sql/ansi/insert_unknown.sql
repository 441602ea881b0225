-- A row that stands for no member.
INSERT INTO {target} ({names}) {overriding} VALUES ({values});
