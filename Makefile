# Short cuts round CMake. On Debian and Ubuntu each one first installs the packages that it lacks.
# docs/building.md has the rest.

BUILD ?= build
OPTIONS ?=
PREFIX ?= /usr/local

JOBS := $(shell getconf _NPROCESSORS_ONLN)
NEED := scripts/install-packages
CONFIGURE := scripts/configure "$(BUILD)" $(OPTIONS)
COMPILE := cmake --build "$(BUILD)" --parallel $(JOBS)
WINDOWS := $(BUILD)/windows
CONFIGURE_WINDOWS := scripts/configure "$(WINDOWS)" -DINKBLIT_BUNDLE="$(WINDOWS)/dependencies" \
        -DCMAKE_TOOLCHAIN_FILE="$(CURDIR)/cmake/mingw-w64.cmake" $(OPTIONS)
CTEST := cd "$(BUILD)" && ctest --output-on-failure --parallel $(JOBS)

.PHONY: all demo test install package windows test-windows python test-python dotnet test-dotnet \
        single-file web test-web homebrew bench fuzz pictures format abi-baseline clean help
.NOTPARALLEL:

all: ## Build the libraries, the command, the examples and the tests
	@$(NEED) build run test
	@$(CONFIGURE)
	@$(COMPILE)

demo: ## Show the tour in a window, or write it as a GIF where there is no display
	@$(NEED) build run test
	@$(CONFIGURE)
	@$(COMPILE) --target inkblit-demo
	cd "$(BUILD)" && ./inkblit-demo

test: all ## Run the tests
	@$(CTEST) --exclude-regex '^browser$$'

install: ## Install under PREFIX
	@$(NEED) build test package
	@$(CONFIGURE)
	@$(COMPILE)
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"
	@if [ -z "$(DESTDIR)" ] && [ -w /etc/ld.so.cache ]; then ldconfig; fi

package: ## Make a .deb and a tarball in build/packages
	@$(NEED) build test package
	@$(CONFIGURE)
	@$(COMPILE) --target package

windows: ## Cross-build a zip for 64-bit Windows in build/packages
	@$(NEED) windows
	@scripts/dependencies windows "$(WINDOWS)/dependencies" codecs sdl2
	@$(CONFIGURE_WINDOWS) -DINKBLIT_TESTS=OFF
	@cmake --build "$(WINDOWS)" --parallel $(JOBS)
	cd "$(WINDOWS)" && cpack -B ../packages

test-windows: ## Run the tests and that zip under Wine
	@.ci/run windows

python: ## Make a wheel in build/packages
	@bindings/python/build "$(BUILD)"

test-python: ## Install that wheel and test it
	@.ci/run python

dotnet: windows ## Make a NuGet package in build/packages
	@bindings/dotnet/build "$(BUILD)"

test-dotnet: ## Test that package
	@.ci/run dotnet

single-file: ## Write the core as inkblit.c and inkblit.h in build/single-file
	@$(NEED) python3
	python3 scripts/single_file.py "$(BUILD)/single-file"

web: ## Build the browser page in build/web/site
	@$(NEED) build test web
	@$(CONFIGURE) -DINKBLIT_WEB=ON
	@$(COMPILE) --target web

test-web: ## Test the page in headless Chromium and Firefox
	@$(NEED) browser
	@$(MAKE) --no-print-directory web
	@$(CTEST) --tests-regex '^browser-'

homebrew: ## Build the NES and Spectrum examples in build/homebrew
	@$(NEED) build test cc65 pasmo
	@$(CONFIGURE)
	@$(COMPILE) --target inkblit-cli
	@mkdir -p "$(BUILD)/homebrew"
	$(MAKE) -C "$(BUILD)/homebrew" -f "$(CURDIR)/examples/homebrew/nes/Makefile" INKBLIT=../inkblit
	$(MAKE) -C "$(BUILD)/homebrew" -f "$(CURDIR)/examples/homebrew/spectrum/Makefile" INKBLIT=../inkblit

bench: ## Run the benchmark beside its peers
	@$(NEED) build test bench
	bench/run "$(BUILD)"

fuzz: ## Run each fuzzer for five minutes under ASan and UBSan
	@FUZZ_LIMIT=-max_total_time=300 .ci/run sanitize

pictures: ## Draw docs/images again
	@$(NEED) build run test
	@$(CONFIGURE)
	@$(COMPILE) --target pictures

format: ## Lay out the C sources with clang-format
	@$(NEED) clang-format
	git ls-files -z --cached --others --exclude-standard '*.[ch]' '*.cpp' | xargs -0 clang-format -i

abi-baseline: ## Record the present ABI in abi/, for a release
	@scripts/abi record "$(BUILD)/abi"

clean: ## Remove the build folder
	rm -rf "$(BUILD)"

help: ## List these
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile
