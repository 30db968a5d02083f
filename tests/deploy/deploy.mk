# Checks of the ways to ship the service; docs/deployment.md says what each covers.

DEPLOY_PACKAGES := haproxy openssl

# -rs prints why a test was skipped: Compose and Kubernetes come from conda-forge, by micromamba.
.PHONY: test-deploy test-image test-clang test-libmicrohttpd
test-deploy:
	@$(PACKAGES) install $(TEST_PACKAGES) $(DEPLOY_PACKAGES)
	@$(MAKE) --no-print-directory -j$$(nproc) all
	$(RUN_PYTHON) -m pytest -q -rs tests/deploy --ignore tests/deploy/test_image.py \
		$(if $(ONLY),-k '$(ONLY)')

# With Docker if its engine answers, or else with buildah. ENGINE=buildah insists.
test-image:
	@$(PACKAGES) install $(TEST_PACKAGES)
	ENGINE=$(ENGINE) $(RUN_PYTHON) -m pytest -q tests/deploy/test_image.py

test-clang:
	@$(PACKAGES) install clang
	@$(MAKE) --no-print-directory CC=clang BUILD=build/clang WERROR=1 test

LIBMICROHTTPD ?= 1.0.10
LIBMICROHTTPD_BUILD := build/libmicrohttpd-$(LIBMICROHTTPD)
LIBMICROHTTPD_PREFIX := $(abspath $(LIBMICROHTTPD_BUILD))/prefix

$(LIBMICROHTTPD_PREFIX):
	micromamba create --yes --quiet --prefix $@ --channel conda-forge libmicrohttpd=$(LIBMICROHTTPD)

test-libmicrohttpd: export PKG_CONFIG_PATH := $(LIBMICROHTTPD_PREFIX)/lib/pkgconfig
test-libmicrohttpd: $(LIBMICROHTTPD_PREFIX)
	@$(PACKAGES) install $(TEST_PACKAGES)
	$(PKG_CONFIG) --print-errors --exact-version=$(LIBMICROHTTPD) libmicrohttpd
	@$(MAKE) --no-print-directory -j$$(nproc) BUILD=$(LIBMICROHTTPD_BUILD) WERROR=1 \
		LDFLAGS=-Wl,-rpath,$(LIBMICROHTTPD_PREFIX)/lib test-http
