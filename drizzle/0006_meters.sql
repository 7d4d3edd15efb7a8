CREATE TABLE "meters" (
	"id" uuid PRIMARY KEY NOT NULL,
	"save" bigint NOT NULL,
	"saved_at" timestamp with time zone NOT NULL
);
