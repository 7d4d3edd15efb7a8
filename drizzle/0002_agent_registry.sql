CREATE TABLE "registry_agents" (
	"card_url" text PRIMARY KEY NOT NULL,
	"card" text NOT NULL,
	"fetched_at" timestamp with time zone NOT NULL,
	"failure" text
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
