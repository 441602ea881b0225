SELECT to_regclass(quote_ident({name_text}) || '.scdd_trial');
