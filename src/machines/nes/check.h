#ifndef INKI_NES_CHECK_H
#define INKI_NES_CHECK_H

#include "machines/report.h"

/* Adds the offences of the options' state. */
void inki_check_nes_state(ink_report *report, const ink_check_options *options);

#endif
