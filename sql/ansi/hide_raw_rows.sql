-- Takes the listed rows out of the run.
SELECT listed FROM {numbers};
