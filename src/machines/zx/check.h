#ifndef INKI_ZX_CHECK_H
#define INKI_ZX_CHECK_H

#include "machines/report.h"

/* Adds the offences of the report's art, and makes the screen where there are none. */
ink_status inki_check_zx(ink_report *report, const ink_check_options *options);

#endif
