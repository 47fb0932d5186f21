/* Reports: collecting offences, reading them, and marking up the picture. */
#include "machines/report.h"

#include "canvas/backend.h"
#include "machines/table.h"

static inki_finding *report_extend(ink_report *report)
{
    if (report->count == report->capacity && !report->out_of_memory) {
        size_t capacity = report->capacity * 2 + 8;
        inki_finding *findings = inki_allocate(&report->allocator, capacity, sizeof *findings);
        report->out_of_memory = !findings;
        if (findings) {
            if (report->count) {
                memcpy(findings, report->findings, report->count * sizeof *findings);
            }
            inki_release(&report->allocator, report->findings);
            report->findings = findings;
            report->capacity = capacity;
        }
    }
    return report->out_of_memory ? NULL : &report->findings[report->count++];
}

void inki_report_add(ink_report *report, inki_fault fault, const char *format, ...)
{
    inki_finding *finding = report_extend(report);
    if (!finding) {
        return;
    }
    const inki_art *art = &report->art;
    ink_rect area = fault.area;
    if (fault.kind != INK_OFFENCE_STRAY) {
        area = (ink_rect){art->left + area.x * art->zoom, art->top + area.y * art->zoom,
                          area.width * art->zoom, area.height * art->zoom};
    }
    finding->cause = fault.cause;
    finding->offence =
        (ink_offence){.kind = fault.kind,
                      .count = fault.count,
                      .area = area,
                      .color_count = (size_t)INKI_MIN(fault.color_count, INKI_OFFENCE_COLORS)};
    for (size_t n = 0; n < finding->offence.color_count; n++) {
        uint32_t color = fault.colors[n];
        finding->colors[n] = color == INKI_ART_CLEAR ? (ink_rgba){0} : inki_opaque(color);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
}

void inki_report_finish(ink_report *report)
{
    typedef struct {
        uint32_t key[2];
        ink_offence *first;
    } group;
    inki_arena arena = {.allocator = &report->allocator};
    inki_table groups = {.arena = &arena, .key_bytes = 8, .entry_bytes = sizeof(group)};
    for (size_t n = 0; n < report->count && !report->out_of_memory; n++) {
        inki_finding *finding = &report->findings[n];
        ink_offence *offence = &finding->offence;
        offence->colors = finding->colors;
        offence->message = finding->message;
        int32_t number = inki_table_add(&groups, (uint32_t[]){offence->kind, finding->cause});
        report->out_of_memory = number < 0;
        if (number >= 0) {
            group *alike = inki_table_at(&groups, number);
            alike->first = alike->first ? alike->first : offence;
            alike->first->alike++;
        }
    }
    inki_arena_empty(&arena);
    report->art.picture = NULL;
}

void inki_report_mark(ink_report *report, ink_rect area, uint8_t mark)
{
    area = inki_clip_edges(area, 0, 0, report->art.width, report->art.height);
    for (int32_t y = area.y; report->marks && y < area.y + area.height; y++) {
        memset(report->marks + y * report->art.width + area.x, mark, (size_t)area.width);
    }
}

void inki_report_mark_patch(ink_report *report, const inki_patch *patch, const uint32_t *allowed,
                            int32_t allowed_count)
{
    ink_rect area = patch->area;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            bool fits = inki_has_color(allowed, allowed_count, inki_art_color(&report->art, x, y));
            report->marks[y * report->art.width + x] = fits ? INKI_MARK_OFFENCE : INKI_MARK_SURPLUS;
        }
    }
}

size_t ink_report_count(const ink_report *report)
{
    return report ? report->count : 0;
}

const ink_offence *ink_report_offence(const ink_report *report, size_t index)
{
    return index < ink_report_count(report) ? &report->findings[index].offence : NULL;
}

int32_t ink_report_tiles(const ink_report *report)
{
    return report ? report->tiles : 0;
}

const ink_zx_screen *ink_report_zx(const ink_report *report)
{
    return report ? report->zx : NULL;
}

const ink_nes_screen *ink_report_nes(const ink_report *report)
{
    return report ? report->nes : NULL;
}

static ink_color markup_color(ink_offence_kind kind)
{
    switch (kind) {
    case INK_OFFENCE_SIZE:
        return INK_RGB(0xFFFFFF);
    case INK_OFFENCE_COLOR:
    case INK_OFFENCE_STRAY:
    case INK_OFFENCE_TILES:
        return INK_RGB(0x00E0FF);
    case INK_OFFENCE_BRIGHT:
    case INK_OFFENCE_SUBPALETTES:
        return INK_RGB(0xFFB000);
    default:
        return INK_RGB(0xFF2848);
    }
}

/* Marks one of the art's pixels, which covers `box`. */
static void markup_pixel(ink_canvas *canvas, const ink_report *report, ink_point at, ink_rect box)
{
    uint8_t mark = report->marks[at.y * report->art.width + at.x];
    if (mark == INKI_MARK_LEGAL) {
        /* Grey, not black, so that it shows on dark art too. */
        ink_fill_rect(canvas, box.x, box.y, box.width, box.height, INK_RGB(0x303030),
                      INK_PAINT(.opacity = INK_OPACITY(160)));
    } else if (mark == INKI_MARK_SURPLUS) {
        int32_t dot = INKI_MAX(box.width / 3, 1);
        int32_t x = box.x + (box.width - dot) / 2;
        int32_t y = box.y + (box.height - dot) / 2;
        /* A light dot with a dark shadow shows on any colour. */
        if (box.width >= 3) {
            ink_fill_rect(canvas, x + 1, y + 1, dot, dot, INK_RGB(0x000000), NULL);
        }
        ink_fill_rect(canvas, x, y, dot, dot, INK_RGB(0xFFFFFF), NULL);
    } else if (mark == INKI_MARK_TILE && at.x % 8 == 0 && at.y % 8 == 0) {
        ink_draw_rect(canvas, box.x, box.y, box.width * 8, box.height * 8,
                      markup_color(INK_OFFENCE_TILES), NULL);
    }
}

static void markup_outline(ink_canvas *canvas, const ink_report *report, const ink_offence *offence,
                           int32_t scale)
{
    ink_rect area = offence->kind == INK_OFFENCE_SIZE ? report->screen : offence->area;
    if (offence->kind == INK_OFFENCE_STRAY) {
        /* A box that stands off, so that the eye finds one pixel. */
        area = (ink_rect){area.x - 2, area.y - 2, 5, 5};
    }
    int32_t thickness = offence->kind == INK_OFFENCE_SIZE ? scale : 1;
    for (int32_t inset = 0; inset < thickness; inset++) {
        ink_draw_rect(canvas, area.x * scale + inset, area.y * scale + inset,
                      area.width * scale - 2 * inset, area.height * scale - 2 * inset,
                      markup_color(offence->kind), NULL);
    }
}

void ink_draw_report(ink_canvas *canvas, const ink_report *report, int32_t scale)
{
    if (!canvas) {
        return;
    }
    if (!report || scale < 1 || scale > 256) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "give a report, and a scale of 1 to 256");
        return;
    }
    const inki_art *art = &report->art;
    int32_t size = art->zoom * scale;
    for (int32_t y = 0; y < art->height && report->count; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            ink_rect box = {art->left * scale + x * size, art->top * scale + y * size, size, size};
            markup_pixel(canvas, report, (ink_point){x, y}, box);
        }
    }
    /* Backwards, so that the screen's outline, which is listed first, ends up on top. */
    for (size_t n = report->count; n-- > 0;) {
        markup_outline(canvas, report, &report->findings[n].offence, scale);
    }
}
