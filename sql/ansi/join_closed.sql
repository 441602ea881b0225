-- A closed version that shows the row exactly.
LEFT JOIN {target} v {scan} ON {shown};
