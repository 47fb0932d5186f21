/* Small pictures, each drawn in colours of its own, knowing nothing of the screen's. */
#include "dungeon/art.h"

// clang-format off
static const char *const hero[] = {
    ".....kkkk..............kkkk.........",
    "....kRRRRkk...........kRRRRkk.......",
    "...kRRRRRRRk.........kRRRRRRRk......",
    "..krRRRRRRRRk.......krRRRRRRRRk.....",
    ".kkrRRkkkkkRk......kkrRRkkkkkRk.....",
    "krrrRkhhsssk......krrrRkhhsssk......",
    ".kkrRkhsksksk......kkrRkhsksksk.....",
    "..krRksssssk........krRksssssk......",
    "...krRkssskk.........krRkssskk......",
    "..krrRRRyRRk........krrRRRyRRkkkk...",
    "..krRRRkbbRRkkkk...krrRRRkbbRRRssk..",
    ".krrRRRkbbkRRssk...krrRRRkbbkkkkk...",
    ".krrRRRkbbkkkkk...krrrRRRkbbk.kbbbk.",
    ".krrRRRkyyk.kbbbk.krrrRRkyyyk.kyWyk.",
    "krrrRRRkbbk.kyWyk.krrRRRkbbbk.kWWWk.",
    "krrrRRRkbbk.kWWWk..kkkkkbbbbk.kyWyk.",
    ".kkkkkkkbbk.kyWyk.....khkkkhk.kbbbk.",
    "....khk.khk.kbbbk....khk...khk.kkk..",
    "....khk.khk..kkk....khhk...khhk.....",
    "....khhkkhhk........kkkk...kkkk.....",
    NULL};
static const uint32_t hero_colors[] = {
    0, 0x201020, 0xe83840, 0x981c38, 0xffc8a0, 0x684028, 0xb08048, 0xffd050, 0xfffff0};

static const char *const slime[] = {
    "......kkkk......................",
    "....kkGGGGkk....................",
    "...kGWWGGGGgk........kkkkkk.....",
    "..kGWWGGGGGGgk.....kkGGGGGGkk...",
    "..kGWGGGGGGGgk....kGWWWGGGGGgk..",
    ".kGGGWkGGWkGggk..kGWWGGGGGGGGgk.",
    ".kGGGkkGGkkGggk.kGGGGWkGGWkGGggk",
    ".kGGGGGGGGGGggk.kGGGGkkGGkkGGggk",
    ".kgGGGGkkGGgggk.kgGGGGGkkGGGgggk",
    "..kggggggggggk..kggggggggggggggk",
    "...kkkkkkkkkk....kkkkkkkkkkkkkk.",
    NULL};
static const uint32_t slime_colors[] = {0, 0x103020, 0x70e050, 0x309848, 0xe8ffd0};

static const char *const flame[] = {
    "...r........r.....r.....",
    "...rr......rr...........",
    "..ror....r.ror.....rr...",
    "..roor....roor....roor..",
    ".royor...royyor..rooyor.",
    ".royyor..royyor..royyor.",
    ".oyWWyo..oyWWyo..oyWWyo.",
    "..yWWy....yWWy....yWWy..",
    ".kiiiik..kiiiik..kiiiik.",
    "..kiik....kiik....kiik..",
    "...kk......kk......kk...",
    "...ik......ik......ik...",
    "..kiik....kiik....kiik..",
    "...kk......kk......kk...",
    NULL};
static const uint32_t flame_colors[] = {
    0, 0xe84018, 0xff9020, 0xffe050, 0xfffff0, 0x181018, 0x585060};

static const char *const chest[] = {
    "..kkkkkkkkkkkkkkkk..",
    ".kyBBBByBBBByBBBByk.",
    ".kybbbbybbbbybbbbyk.",
    ".kobbbbobbbbobbbbok.",
    ".kokkkkkkkkkkkkkkok.",
    ".kkkkkyWykkkkkkkkkk.",
    "kkkyyyWyyyyrryWyykkk",
    "kyyWyyyyoyyrryyyyWyk",
    "kooooooooooooooooook",
    "kyBBBBBBkyykBBBBBByk",
    "kyBBBBBBkykkBBBBBByk",
    "kobbbbbbkookbbbbbbok",
    "kyBBBBBBBkkBBBBBBByk",
    "kobbbbbbbbbbbbbbbbok",
    "kooooooooooooooooook",
    ".kkkkkkkkkkkkkkkkkk.",
    NULL};
static const uint32_t chest_colors[] = {
    0, 0x201010, 0xa86030, 0x683820, 0xffd848, 0xc88820, 0xfffff0, 0xff3050};

static const char *const barrel[] = {
    "...kkkkkkkk...",
    ".kkLLLLLLLLkk.",
    "kLbBBbBBbBBbLk",
    "kLbBBbBBbBBbLk",
    "kbLLbBBbBbLLbk",
    "kIbbLLLLLLbbik",
    "kBIIbbbbbbiibk",
    "kBLBIIIIiiBbbk",
    "kBLBbLBbBBbbbk",
    "kBLBbLBbBBbbbk",
    "kILBbLBbBBbbik",
    "kBIIbLBbBBiibk",
    "kBLBIIIIiiBbbk",
    ".kLBbLBbBBbbk.",
    "..kkbBBbBbkk..",
    "....kkkkkk....",
    NULL};
static const uint32_t barrel_colors[] = {
    0, 0x201010, 0xd89858, 0xa86838, 0x684020, 0xb0b8c8, 0x606878};

static const char *const bones[] = {
    "..kkkkk...............",
    ".kWWWWWk..............",
    "kWWWWWWgk...k.k.k.....",
    "kWkkWkkgk..kWkWkWk..kk",
    "kWkkWkkgk.kkWkWkWkkkWk",
    ".kWWkWgk.kWWgWgWgWWWgk",
    "..kWgWk...kkgkgkgkkkWk",
    "...kkk......k.k.k...kk",
    NULL};
static const uint32_t bones_colors[] = {0, 0x302828, 0xf8f0d8, 0xb0a088};

static const char *const crystal[] = {
    ".......k........",
    "......kWk.......",
    ".....kWLvk......",
    ".....kWLvk......",
    "....kWLLvvk..k..",
    ".k..kLLVvvk.kWk.",
    "kWk.kLLVvvkkWLk.",
    "kWLkkLLVvvkWLvk.",
    "kLLvkLLVvvkLVvk.",
    ".kLVvkLVvkLLvk..",
    ".kLVvkLVvkLVvk..",
    "..kLVvkVkLVvk.k.",
    ".kkkVvkVkVvkkkLk",
    "kLVvkvkvkvkVvkvk",
    ".kkkkkkkkkkkkkk.",
    NULL};
static const uint32_t crystal_colors[] = {0, 0x281040, 0xffffff, 0xf0b0ff, 0xc060f0, 0x7830c0};
// clang-format on

/* The first symbol is transparent. */
static ink_surface *bitmap(const char *const *rows, const char *symbols, const uint32_t *rgb)
{
    ink_surface *made = art_from_text(rows, symbols, rgb);
    must(ink_palette_set(ink_surface_palette(made), 0, &(ink_rgba){0}, 1));
    return made;
}

void dungeon_bitmaps(ink_surface **pictures)
{
    pictures[HERO] = bitmap(hero, ".kRrshbyW", hero_colors);
    pictures[SLIME] = bitmap(slime, ".kGgW", slime_colors);
    pictures[FLAME] = bitmap(flame, ".royWki", flame_colors);
    pictures[CHEST] = bitmap(chest, ".kBbyoWr", chest_colors);
    pictures[BARREL] = bitmap(barrel, ".kLBbIi", barrel_colors);
    pictures[BONES] = bitmap(bones, ".kWg", bones_colors);
    pictures[CRYSTAL] = bitmap(crystal, ".kWLVv", crystal_colors);
}
