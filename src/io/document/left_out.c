/* What stands in for a parser that the build has left out. */
#include "io/document/document.h"

#ifdef INKI_WITHOUT_EXPAT
void inki_read_xml(inki_document *document, inki_text text, size_t first_line)
{
    (void)text;
    inki_fail_at(document, first_line, INK_ERROR_UNSUPPORTED,
                 "it is XML, and " INKI_BUILT_WITHOUT "Expat");
}
#endif

#ifdef INKI_WITHOUT_JANSSON
void inki_read_json(inki_document *document, inki_text text, size_t first_line)
{
    (void)text;
    inki_fail_at(document, first_line, INK_ERROR_UNSUPPORTED,
                 "it is JSON, and " INKI_BUILT_WITHOUT "Jansson");
}
#endif
