# Any image with cargo, a C compiler and a static C library will do for the build.
ARG BUILD_IMAGE=rust:1.95-bookworm
# The binary is static, and needs nothing from this one.
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY src src
# Cargo reads the manifest of every member of the workspace, and wants a target in each.
COPY lab/Cargo.toml lab/
RUN mkdir lab/src && touch lab/src/lib.rs
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo rustc --locked --release --package cassandra-operator --bin cassandra-operator \
      -- -C target-feature=+crt-static -C link-arg=-Wl,-z,pack-relative-relocs \
    && cp target/release/cassandra-operator /

FROM ${RUNTIME_IMAGE}
COPY LICENSE /
COPY --from=build /cassandra-operator /
USER 65532:65532
ENTRYPOINT ["/cassandra-operator"]
