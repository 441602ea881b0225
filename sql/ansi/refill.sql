-- Refills the emptied target, with the surrogate keys that it had.
INSERT INTO {target} ({names}) {overriding}
SELECT {copies} FROM {copy} WHERE n BETWEEN {first} AND {last};
