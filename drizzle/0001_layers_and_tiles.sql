CREATE TABLE "tile_cells" (
	"dataset" integer NOT NULL,
	"batch" integer NOT NULL,
	"cell" bigint NOT NULL,
	"tileset" text NOT NULL,
	"pieces" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "layer" jsonb;--> statement-breakpoint
ALTER TABLE "feature_pieces" ADD COLUMN "is_area" boolean DEFAULT true NOT NULL;--> statement-breakpoint
CREATE INDEX "tile_cells_cell" ON "tile_cells" USING btree ("tileset","cell");--> statement-breakpoint
CREATE INDEX "tile_cells_dataset" ON "tile_cells" USING btree ("dataset");