-- The keys that are erased.
{all_keys};
