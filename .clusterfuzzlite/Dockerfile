FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/webmcp-conform
WORKDIR $SRC/webmcp-conform
RUN echo 'exec $SRC/webmcp-conform/.clusterfuzzlite/build.sh' > $SRC/build.sh
