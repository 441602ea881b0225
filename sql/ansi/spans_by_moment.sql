-- Each time of a fact, beside the span that takes it.
SELECT m.moment, m.old_key, w.changed, w.surrogate, {m_key}
FROM {moments} m JOIN {spans} w ON w.n = m.span AND {takes};
