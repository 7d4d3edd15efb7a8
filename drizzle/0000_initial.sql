CREATE TABLE "accounts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"plan" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "address_ranges" (
	"dataset" integer NOT NULL,
	"street" integer NOT NULL,
	"low" integer NOT NULL,
	"high" integer NOT NULL,
	"step" integer NOT NULL,
	"source_id" text NOT NULL,
	"line" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "addresses" (
	"dataset" integer NOT NULL,
	"street" integer NOT NULL,
	"lng" double precision NOT NULL,
	"lat" double precision NOT NULL,
	"at" "point",
	"number" integer NOT NULL,
	"uncertainty" integer NOT NULL,
	"suffix" text NOT NULL,
	"label" text NOT NULL,
	"unit" text,
	"postcode" text,
	"source_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" text PRIMARY KEY NOT NULL,
	"account" uuid NOT NULL,
	"name" text NOT NULL,
	"hash" text NOT NULL,
	"kind" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"revoked_at" timestamp with time zone,
	"minute" integer DEFAULT 0 NOT NULL,
	"minute_calls" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "api_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "datasets" (
	"id" serial PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"state" text NOT NULL,
	"source" text NOT NULL,
	"licence" text,
	"checksum" text,
	"has_roads" boolean DEFAULT false NOT NULL,
	"counts" jsonb,
	"extent" jsonb,
	"lexicon" "bytea",
	"source_date" timestamp with time zone,
	"imported_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deployment" (
	"one" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"data_version" integer DEFAULT 0 NOT NULL,
	"country" jsonb,
	"graph" text,
	"graph_built_at" timestamp with time zone,
	"first_started_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "feature_pieces" (
	"dataset" integer NOT NULL,
	"feature" integer NOT NULL,
	"layer" text NOT NULL,
	"box" "box" NOT NULL,
	"rings" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "features" (
	"dataset" integer NOT NULL,
	"id" integer NOT NULL,
	"layer" text NOT NULL,
	"key" text NOT NULL,
	"name" text NOT NULL,
	"province" text,
	"properties" jsonb NOT NULL,
	"approximate" boolean NOT NULL,
	"box" "box" NOT NULL,
	"geometry" text NOT NULL,
	CONSTRAINT "features_dataset_id_pk" PRIMARY KEY("dataset","id")
);
--> statement-breakpoint
CREATE TABLE "places" (
	"dataset" integer NOT NULL,
	"id" integer NOT NULL,
	"layer" text NOT NULL,
	"source" text NOT NULL,
	"source_id" text NOT NULL,
	"name" text NOT NULL,
	"names" jsonb,
	"aliases" jsonb,
	"category" text,
	"lng" double precision NOT NULL,
	"lat" double precision NOT NULL,
	"population" integer NOT NULL,
	"radius" integer NOT NULL,
	"city" text,
	"areas" jsonb,
	"region" text,
	"postcode" text,
	"housenumber" text,
	"street" text,
	"resident" boolean NOT NULL,
	"at" "point",
	"category_at" "point",
	CONSTRAINT "places_dataset_id_pk" PRIMARY KEY("dataset","id")
);
--> statement-breakpoint
CREATE TABLE "seasonal_roads" (
	"dataset" integer NOT NULL,
	"name" text,
	"line" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "street_lines" (
	"dataset" integer NOT NULL,
	"street" integer NOT NULL,
	"box" "box" NOT NULL,
	"line" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "terms" (
	"dataset" integer NOT NULL,
	"place" integer NOT NULL,
	"lng" real NOT NULL,
	"lat" real NOT NULL,
	"importance" real NOT NULL,
	"words" integer NOT NULL,
	"key" text collate "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "usage" (
	"key" text NOT NULL,
	"day" date NOT NULL,
	"service" text NOT NULL,
	"calls" bigint NOT NULL,
	CONSTRAINT "usage_key_day_service_pk" PRIMARY KEY("key","day","service")
);
--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_account_accounts_id_fk" FOREIGN KEY ("account") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage" ADD CONSTRAINT "usage_key_api_keys_id_fk" FOREIGN KEY ("key") REFERENCES "public"."api_keys"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "address_ranges_street" ON "address_ranges" USING btree ("dataset","street","low");--> statement-breakpoint
CREATE INDEX "addresses_number" ON "addresses" USING btree ("dataset","street","number");--> statement-breakpoint
CREATE INDEX "addresses_at" ON "addresses" USING gist ("at") WHERE at is not null;--> statement-breakpoint
CREATE INDEX "api_keys_account" ON "api_keys" USING btree ("account");--> statement-breakpoint
CREATE UNIQUE INDEX "datasets_live_name" ON "datasets" USING btree ("name") WHERE state = 'live';--> statement-breakpoint
CREATE INDEX "feature_pieces_feature" ON "feature_pieces" USING btree ("dataset","feature");--> statement-breakpoint
CREATE INDEX "feature_pieces_box" ON "feature_pieces" USING gist ("box");--> statement-breakpoint
CREATE INDEX "features_key" ON "features" USING btree ("layer","key");--> statement-breakpoint
CREATE INDEX "features_box" ON "features" USING gist ("box");--> statement-breakpoint
CREATE INDEX "places_resident" ON "places" USING btree ("dataset") WHERE resident;--> statement-breakpoint
CREATE INDEX "places_at" ON "places" USING gist ("at") WHERE at is not null;--> statement-breakpoint
CREATE INDEX "places_category_at" ON "places" USING gist ("category_at") WHERE category_at is not null;--> statement-breakpoint
CREATE INDEX "seasonal_roads_dataset" ON "seasonal_roads" USING btree ("dataset");--> statement-breakpoint
CREATE INDEX "street_lines_street" ON "street_lines" USING btree ("dataset","street");--> statement-breakpoint
CREATE INDEX "street_lines_box" ON "street_lines" USING gist ("box");--> statement-breakpoint
CREATE INDEX "terms_key" ON "terms" USING btree ("key","lng","lat","words","importance","dataset","place");--> statement-breakpoint
CREATE INDEX "terms_dataset" ON "terms" USING btree ("dataset");