#include "io/gif.h"

#include <inkblit/io/animation.h>

enum { EXTENSION = '!', IMAGE = ',', TRAILER = ';', HAS_TABLE = 0x80, INTERLACED = 0x40 };

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static inki_reader read_block(inki_reader *file)
{
    return inki_read_part(file, inki_read_u8(file));
}

/* Data comes in blocks of up to 255 bytes, ended by an empty one. */
static void skip_blocks(inki_reader *file)
{
    for (size_t length; (length = inki_read_u8(file));) {
        inki_read_bytes(file, length);
    }
}

static void read_table(inki_reader *file, uint8_t flags, inki_gif_image *image)
{
    if (flags & HAS_TABLE) {
        image->color_count = (size_t)2 << (flags & 7);
        image->table = inki_read_bytes(file, 3 * image->color_count);
    }
}

/* The loop count is the number of repeats, after the first play. */
static void read_plays(inki_reader blocks, size_t *plays)
{
    for (inki_reader block = read_block(&blocks); inki_bytes_left(&block);
         block = read_block(&blocks)) {
        if (inki_read_u8(&block) == 1) {
            size_t repeats = inki_read_u16(&block);
            *plays = repeats ? repeats + 1 : 0;
        }
    }
}

static void read_extension(inki_reader *file, GraphicsControlBlock *control, size_t *plays)
{
    uint8_t label = inki_read_u8(file);
    inki_reader blocks = *file;
    skip_blocks(file);
    size_t length = inki_read_u8(&blocks);
    const uint8_t *first = inki_read_bytes(&blocks, length);
    if (label == GRAPHICS_EXT_FUNC_CODE && first && length >= 4) {
        DGifExtensionToGCB(4, first, control);
    } else if (label == PLAINTEXT_EXT_FUNC_CODE) {
        *control = no_control;
    } else if (label == APPLICATION_EXT_FUNC_CODE && first && length == 11 &&
               (!memcmp(first, "NETSCAPE2.0", 11) || !memcmp(first, "ANIMEXTS1.0", 11))) {
        read_plays(blocks, plays);
    }
}

/* `image` starts with the global table and the control block that came before it. */
static void read_image(inki_reader *file, inki_gif_image *image)
{
    image->area.x = inki_read_u16(file);
    image->area.y = inki_read_u16(file);
    image->area.width = inki_read_u16(file);
    image->area.height = inki_read_u16(file);
    uint8_t flags = inki_read_u8(file);
    image->interlaced = flags & INTERLACED;
    read_table(file, flags, image);
    image->pixels = *file;
    inki_read_u8(file); /* the size of the first codes */
    skip_blocks(file);
}

/* Counts the images, and lists them too once there is room. */
static ink_status walk(inki_gif_outline *outline, inki_reader file, inki_gif_image next,
                       const inki_input *input)
{
    outline->count = 0;
    while (inki_bytes_left(&file)) {
        uint8_t kind = inki_read_u8(&file);
        if (kind == TRAILER) {
            return INK_OK;
        }
        if (kind == EXTENSION) {
            read_extension(&file, &next.control, &outline->plays);
        } else if (kind == IMAGE) {
            inki_gif_image image = next;
            read_image(&file, &image);
            next.control = no_control;
            if (outline->images) {
                outline->images[outline->count] = image;
            }
            outline->count += !file.overrun;
        } else if (kind) { /* some encoders pad with zeros */
            return INKI_BAD_BYTE(input, file.at - 1, "no GIF block starts with 0x%02x", kind);
        }
        if (outline->count > INK_MAX_FRAMES) {
            return INKI_REFUSE(input, INK_ERROR_LIMIT, "it has more than the limit of %d frames",
                               INK_MAX_FRAMES);
        }
    }
    outline->unfinished = true;
    if (file.overrun) {
        return INKI_BAD_BYTE(input, input->length, "the file is cut short, in frame %zu",
                             outline->count);
    }
    return INK_OK;
}

ink_status inki_gif_survey(inki_gif_outline *outline, const inki_input *input)
{
    static const uint8_t black_and_white[] = {0, 0, 0, 255, 255, 255};
    *outline = (inki_gif_outline){.plays = 1};
    inki_reader file = inki_reader_of(input);
    const uint8_t *signature = inki_read_bytes(&file, 6);
    if (!signature || memcmp(signature, "GIF8", 4) != 0) {
        return INKI_BAD_BYTE(input, 0, "not a GIF file: it does not start with GIF87a or GIF89a");
    }
    outline->width = inki_read_u16(&file);
    outline->height = inki_read_u16(&file);
    uint8_t flags = inki_read_u8(&file);
    inki_read_bytes(&file, 2); /* the background colour, and the shape of a pixel */
    inki_gif_image first = {.table = black_and_white, .color_count = 2, .control = no_control};
    read_table(&file, flags, &first);
    ink_status status = walk(outline, file, first, input);
    if (status || !outline->count) {
        return status ? status : INKI_BAD(input, "it has no image");
    }
    outline->images = inki_allocate(input->options.allocator, outline->count, sizeof first);
    status = outline->images ? walk(outline, file, first, input) : INKI_NO_MEMORY(input);
    if (!status && (!outline->width || !outline->height)) {
        outline->width = outline->images[0].area.x + outline->images[0].area.width;
        outline->height = outline->images[0].area.y + outline->images[0].area.height;
    }
    return status;
}
