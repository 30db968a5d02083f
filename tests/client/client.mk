# Lints openapi.yaml, generates TypeScript types from it, and runs a client that uses them.
# npm and the compiler work on a copy of this folder, to keep their output out of the sources.

CLIENT := $(BUILD)/client
CLIENT_BIN := $(CLIENT)/node_modules/.bin

$(CLIENT)/node_modules/.package-lock.json: tests/client/package.json tests/client/package-lock.json
	@$(PACKAGES) install nodejs npm
	@mkdir -p $(CLIENT)
	cp $^ $(CLIENT)
	cd $(CLIENT) && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier

.PHONY: test-client
test-client: $(CLIENT)/node_modules/.package-lock.json
	@$(PACKAGES) install $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -j$$(nproc) all
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		$(CLIENT_BIN)/redocly lint --config tests/client/redocly.yaml openapi.yaml
	$(CLIENT_BIN)/openapi-typescript openapi.yaml --output $(CLIENT)/schema.d.ts
	cp tests/client/client.ts tests/client/tsconfig.json $(CLIENT)
	$(CLIENT_BIN)/tsc --project $(CLIENT)
	$(RUN_PYTHON) -m pytest -q tests/client
