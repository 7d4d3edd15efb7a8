DROP INDEX "addresses_at";--> statement-breakpoint
CREATE INDEX "addresses_at" ON "addresses" USING spgist ("at") WHERE at is not null;