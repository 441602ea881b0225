-- Writes the surrogate key of the facts that point at the wrong row.
{query};
