NODE_BIN := tests/node_modules/.bin
NODE_MODULES := tests/node_modules/.package-lock.json
JS_FILES := $(wildcard server/playground/*.js server/playground/*/*.js tests/*.js tests/browser/*.js)
FORMATTED_FILES := $(JS_FILES) \
	$(wildcard server/playground/*.css server/playground/*/*.css server/playground/*.html tests/client/*.ts)

BROWSER_PACKAGES := curl $(if $(CHROMIUM),,chromium chromium-headless-shell fonts-inter) $(if $(FIREFOX),,firefox-esr)

.PHONY: test-browser lint-js format-js

$(NODE_MODULES): tests/package.json tests/package-lock.json
	@$(PACKAGES) install nodejs npm
	cd tests && npm ci --ignore-scripts --no-audit --no-fund

# ONLY=paste runs just the tests with that in their name. CHROMIUM and FIREFOX name other programs.
test-browser: $(NODE_MODULES)
	@$(PACKAGES) install $(BUILD_PACKAGES) $(BROWSER_PACKAGES)
	@$(MAKE) --no-print-directory -j$$(nproc) all
	BUILD=$(BUILD) node --test --test-concurrency=2 --test-reporter=spec \
		$(if $(ONLY),--test-name-pattern='$(ONLY)') tests/browser/*.test.js

lint-js: $(NODE_MODULES)
	@$(NODE_BIN)/prettier --check --log-level warn $(FORMATTED_FILES)
	@$(NODE_BIN)/eslint --config tests/eslint.config.js --max-warnings 0 $(JS_FILES)
	@$(NODE_BIN)/tsc --project tests

format-js: $(NODE_MODULES)
	@$(NODE_BIN)/prettier --write --log-level warn $(FORMATTED_FILES)
