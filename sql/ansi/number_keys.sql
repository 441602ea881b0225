-- Numbers the keys that go through the timeline.
INSERT INTO {keys} ({key}) SELECT DISTINCT {key} FROM {hard};
