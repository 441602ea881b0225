-- It asks for the privilege before it minds that no value was drawn.
SELECT currval({name_text});
