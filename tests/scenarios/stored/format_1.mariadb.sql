CREATE TABLE "count_" ( "id" int(11) DEFAULT NULL, "items" int(11) DEFAULT NULL, "taken" date DEFAULT NULL ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO count_ VALUES (1, 10, '2024-03-01')
INSERT INTO count_ VALUES (2, 10, '2024-03-01')
INSERT INTO count_ VALUES (1, 20, '2024-03-02')
CREATE TABLE "scdd_format" ( "format_version" int(11) NOT NULL, PRIMARY KEY ("format_version") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_format VALUES (1)
CREATE TABLE "scdd_jobs" ( "job" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "state" longtext DEFAULT NULL, PRIMARY KEY ("job") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_jobs VALUES ('shelf', '{"target":"shelf","generation":0,"snapshot_at":1709337600000000}')
INSERT INTO scdd_jobs VALUES ('tree', '{"target":"tree","generation":0,"watermark_of":"stg.seq","watermark":"6"}')
CREATE TABLE "scdd_memory_tree" ( "n" bigint(20) NOT NULL AUTO_INCREMENT, "added_step" bigint(20) NOT NULL, "dropped_step" bigint(20) DEFAULT NULL, "happened" datetime(6) NOT NULL, "is_delete" smallint(6) NOT NULL, "is_anchor" smallint(6) NOT NULL, "c_id" int(11) DEFAULT NULL, "c_name" varchar(20) DEFAULT NULL, "o_seq" int(11) DEFAULT NULL, PRIMARY KEY ("n"), KEY "c_id" ("c_id","happened") ) ENGINE=InnoDB AUTO_INCREMENT=11 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_memory_tree VALUES (1, 1, NULL, '2024-03-01 00:00:00', 0, 0, 1, 'oak', 1)
INSERT INTO scdd_memory_tree VALUES (2, 1, NULL, '2024-03-20 00:00:00', 0, 0, 1, 'elm', 2)
INSERT INTO scdd_memory_tree VALUES (3, 1, NULL, '2024-03-01 00:00:00', 0, 0, 2, 'oak', 3)
INSERT INTO scdd_memory_tree VALUES (4, 1, NULL, '2024-03-20 00:00:00', 0, 0, 2, 'oak', 4)
INSERT INTO scdd_memory_tree VALUES (8, 2, NULL, '2024-03-25 00:00:00', 0, 0, 3, 'ash', 6)
INSERT INTO scdd_memory_tree VALUES (9, 2, NULL, '2024-03-10 00:00:00', 0, 0, 1, 'fir', 5)
CREATE TABLE "scdd_pauses" ( "job" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "state" longtext DEFAULT NULL, PRIMARY KEY ("job") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_pauses VALUES ('shelf', '{}')
CREATE TABLE "scdd_rejects" ( "n" bigint(20) NOT NULL AUTO_INCREMENT, "job" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "digest" varchar(64) NOT NULL, "run_number" bigint(20) NOT NULL, "rejected_at" varchar(27) NOT NULL, "reason" longtext DEFAULT NULL, "whole_row" longtext DEFAULT NULL, PRIMARY KEY ("n"), UNIQUE KEY "job" ("job","digest") ) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_rejects VALUES (1, 'tree', 'b9d0c2f5d27dbbc927302356ba2fc74ea58e58d2892a9a05f8041ca511a61558', 2, '2026-12-27T05:58:03.089994Z', 'a NULL or unreadable time in ts', '{"id":4,"name":"box","ts":null,"seq":7}')
CREATE TABLE "scdd_runs" ( "job" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "run_number" bigint(20) NOT NULL, "target" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "step" bigint(20) DEFAULT NULL, "status" varchar(10) NOT NULL, "started_at" varchar(27) NOT NULL, "milliseconds" bigint(20) DEFAULT NULL, "exit_status" int(11) DEFAULT NULL, "rows_read" bigint(20) DEFAULT NULL, "rows_rejected" bigint(20) DEFAULT NULL, "rows_written" bigint(20) DEFAULT NULL, "rows_unchanged" bigint(20) DEFAULT NULL, "rows_new" bigint(20) DEFAULT NULL, "rows_changed" bigint(20) DEFAULT NULL, "rows_deleted" bigint(20) DEFAULT NULL, "rows_overwritten" bigint(20) DEFAULT NULL, "rows_corrected" bigint(20) DEFAULT NULL, "rows_late" bigint(20) DEFAULT NULL, "error_text" longtext DEFAULT NULL, "undo_state" longtext DEFAULT NULL, PRIMARY KEY ("job","run_number"), KEY "scdd_runs_by_time" ("job","started_at") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_runs VALUES ('shelf', 1, 'shelf', 1, 'ok', '2026-12-27T05:58:03.139744Z', 32, 0, 2, 0, 2, 0, 2, 0, 0, 0, 0, 0, NULL, '{"target":{},"job":{"target":"shelf","generation":0},"columns":{"scd_id":"other","id":"written","items":"written"}}')
INSERT INTO scdd_runs VALUES ('shelf', 2, 'shelf', 2, 'ok', '2026-12-27T05:58:03.172274Z', 15, 0, 1, 0, 2, 0, 0, 0, 1, 1, 0, 0, NULL, '{"target":{"columns":["id","items"],"step":1,"had_rows":true},"job":{"target":"shelf","generation":0,"snapshot_at":1709251200000000},"columns":{"scd_id":"other","id":"written","items":"written"}}')
INSERT INTO scdd_runs VALUES ('tree', 1, 'tree', 1, 'ok', '2026-12-27T05:58:03.023083Z', 60, 0, 4, 0, 3, 1, 2, 1, 0, 0, 0, 0, NULL, '{"target":{},"job":{"target":"tree","generation":0},"columns":{"scd_id":"other","valid_from":"other","valid_to":"other","is_current":"other","nth":"other","id":"written","name":"written"}}')
INSERT INTO scdd_runs VALUES ('tree', 2, 'tree', 2, 'ok', '2026-12-27T05:58:03.089994Z', 43, 0, 4, 1, 4, 1, 1, 0, 0, 0, 0, 1, NULL, '{"target":{"columns":["id","name"],"newest_row":1710892800000000,"step":1,"had_rows":true},"job":{"target":"tree","generation":0,"watermark_of":"stg.seq","watermark":"4"},"columns":{"scd_id":"other","id":"written","name":"written","valid_from":"other","valid_to":"other","is_current":"other","nth":"other"}}')
CREATE TABLE "scdd_targets" ( "target" varchar(200) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL, "locks" bigint(20) NOT NULL DEFAULT 0, "state" longtext DEFAULT NULL, PRIMARY KEY ("target") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_targets VALUES ('shelf', 0, '{"columns":["id","items"],"step":2,"had_rows":true}')
INSERT INTO scdd_targets VALUES ('tree', 0, '{"columns":["id","name"],"newest_row":1711324800000000,"step":2,"had_rows":true}')
CREATE TABLE "scdd_undo_shelf" ( "step" bigint(20) NOT NULL, "kind" smallint(6) NOT NULL, "n" bigint(20) NOT NULL, "c_scd_id" bigint(20) DEFAULT NULL, "c_id" int(11) DEFAULT NULL, "c_items" int(11) DEFAULT NULL, PRIMARY KEY ("step","kind","n") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_undo_shelf VALUES (1, 4, 1, NULL, 1, 10)
INSERT INTO scdd_undo_shelf VALUES (1, 4, 2, NULL, 2, 10)
INSERT INTO scdd_undo_shelf VALUES (2, 2, 6, 1, 1, 10)
INSERT INTO scdd_undo_shelf VALUES (2, 3, 8, 2, 2, 10)
INSERT INTO scdd_undo_shelf VALUES (2, 6, 6, 1, 1, 20)
CREATE TABLE "scdd_undo_tree" ( "step" bigint(20) NOT NULL, "kind" smallint(6) NOT NULL, "n" bigint(20) NOT NULL, "c_scd_id" bigint(20) DEFAULT NULL, "c_valid_from" datetime(6) DEFAULT NULL, "c_valid_to" datetime(6) DEFAULT NULL, "c_is_current" tinyint(1) DEFAULT NULL, "c_nth" int(11) DEFAULT NULL, "c_id" int(11) DEFAULT NULL, "c_name" varchar(20) DEFAULT NULL, "a_valid_from" datetime(6) DEFAULT NULL, "a_valid_to" datetime(6) DEFAULT NULL, PRIMARY KEY ("step","kind","n") ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO scdd_undo_tree VALUES (1, 4, 5, NULL, NULL, NULL, 0, 1, 1, 'oak', '2024-03-01 00:00:00', '2024-03-20 00:00:00')
INSERT INTO scdd_undo_tree VALUES (1, 4, 6, NULL, NULL, NULL, 1, 2, 1, 'elm', '2024-03-20 00:00:00', NULL)
INSERT INTO scdd_undo_tree VALUES (1, 4, 7, NULL, NULL, NULL, 1, 1, 2, 'oak', '2024-03-01 00:00:00', NULL)
INSERT INTO scdd_undo_tree VALUES (2, 1, 4, 1, '2024-03-01 00:00:00', '2024-03-20 00:00:00', 0, 1, 1, 'oak', '2024-03-01 00:00:00', '2024-03-10 00:00:00')
INSERT INTO scdd_undo_tree VALUES (2, 2, 5, 2, '2024-03-20 00:00:00', NULL, 1, 2, 1, 'elm', '2024-03-20 00:00:00', NULL)
INSERT INTO scdd_undo_tree VALUES (2, 4, 2, NULL, NULL, NULL, 1, 1, 3, 'ash', '2024-03-25 00:00:00', NULL)
INSERT INTO scdd_undo_tree VALUES (2, 5, 6, NULL, NULL, NULL, 0, 2, 1, 'fir', '2024-03-10 00:00:00', '2024-03-20 00:00:00')
INSERT INTO scdd_undo_tree VALUES (2, 6, 5, 2, NULL, NULL, 1, 3, 1, 'elm', '2024-03-20 00:00:00', NULL)
CREATE TABLE "shelf" ( "scd_id" bigint(20) NOT NULL AUTO_INCREMENT, "id" int(11) DEFAULT NULL, "items" int(11) DEFAULT NULL, PRIMARY KEY ("scd_id"), KEY "ix_shelf_key" ("id") ) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO shelf VALUES (1, 1, 20)
CREATE TABLE "stg" ( "id" int(11) DEFAULT NULL, "name" varchar(20) DEFAULT NULL, "ts" datetime(6) DEFAULT NULL, "seq" int(11) DEFAULT NULL ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO stg VALUES (1, 'oak', '2024-03-01 00:00:00', 1)
INSERT INTO stg VALUES (1, 'elm', '2024-03-20 00:00:00', 2)
INSERT INTO stg VALUES (2, 'oak', '2024-03-01 00:00:00', 3)
INSERT INTO stg VALUES (2, 'oak', '2024-03-20 00:00:00', 4)
INSERT INTO stg VALUES (1, 'fir', '2024-03-10 00:00:00', 5)
INSERT INTO stg VALUES (3, 'ash', '2024-03-25 00:00:00', 6)
INSERT INTO stg VALUES (4, 'box', NULL, 7)
CREATE TABLE "tree" ( "scd_id" bigint(20) NOT NULL AUTO_INCREMENT, "id" int(11) DEFAULT NULL, "name" varchar(20) DEFAULT NULL, "valid_from" datetime(6) DEFAULT NULL, "valid_to" datetime(6) DEFAULT NULL, "is_current" tinyint(1) DEFAULT NULL, "nth" int(11) DEFAULT NULL, PRIMARY KEY ("scd_id"), KEY "ix_tree_key" ("id","valid_from"), KEY "ix_tree_current" ("valid_to","id") ) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci
INSERT INTO tree VALUES (1, 1, 'oak', '2024-03-01 00:00:00', '2024-03-10 00:00:00', 0, 1)
INSERT INTO tree VALUES (2, 1, 'elm', '2024-03-20 00:00:00', NULL, 1, 3)
INSERT INTO tree VALUES (3, 2, 'oak', '2024-03-01 00:00:00', NULL, 1, 1)
INSERT INTO tree VALUES (4, 3, 'ash', '2024-03-25 00:00:00', NULL, 1, 1)
INSERT INTO tree VALUES (5, 1, 'fir', '2024-03-10 00:00:00', '2024-03-20 00:00:00', 0, 2)
