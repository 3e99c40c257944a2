# Builds every target with the sanitizers that SPINDRIFT_SANITIZE names, but for those that have the
# property UNSANITIZED.

if(SPINDRIFT_SANITIZE)
  # Unoptimised, the build takes a fraction of the time, and no access is optimised out of sight.
  set(flags -fsanitize=${SPINDRIFT_SANITIZE} -fno-sanitize-recover=all -O0 -g1)
  add_compile_options("$<$<NOT:$<BOOL:$<TARGET_PROPERTY:UNSANITIZED>>>:${flags}>")
  add_link_options(-fsanitize=${SPINDRIFT_SANITIZE})
  unset(flags)
endif()
