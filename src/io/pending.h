/* Stands in for parts of the core that have not landed. */
#define INKI_PENDING(result, ...) (*(result) = NULL, (void)(__VA_ARGS__), INK_ERROR_UNSUPPORTED)
