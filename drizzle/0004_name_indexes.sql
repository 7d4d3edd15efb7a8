CREATE TABLE "name_index_parts" (
	"dataset" integer NOT NULL,
	"start" integer NOT NULL,
	"bytes" "bytea" NOT NULL,
	CONSTRAINT "name_index_parts_dataset_start_pk" PRIMARY KEY("dataset","start")
);
--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "index_version" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
DROP TABLE "terms";
