-- Holds the source's rows as they are.
{create_work} {table} (n {numbering}, part SMALLINT, address {address_type}, whole {proof_type}{definitions}) {work_options};
