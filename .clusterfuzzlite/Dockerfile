FROM gcr.io/oss-fuzz-base/base-builder-rust
# The image's own nightly is older than this workspace's `rust-version`.
ENV RUSTUP_TOOLCHAIN=nightly-2026-08-05
RUN rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
COPY . $SRC/webmcp-conform
WORKDIR $SRC/webmcp-conform
RUN echo 'exec $SRC/webmcp-conform/.clusterfuzzlite/build.sh' > $SRC/build.sh
