{all_keys};
