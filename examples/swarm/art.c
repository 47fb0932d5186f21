#include "swarm/art.h"

#include <math.h>

// clang-format off
static const char *const astronaut[] = {
    "....eeee........eeee........eeee........eeee....",
    "...eSSSSe......eSSSSe......eSSSSe......eSSSSe...",
    "..eSSvvvve....eSSvvvve....eSSvvvve....eSSvvvve..",
    "..eSvvvwve....eSvvvwve..S.eSvvvwve.S..eSvvvwve.S",
    "..esSvvvve....esSvvvve..SeesSvvvveeS..esSvvvveeS",
    "...essSSe...SSeessSSeeSS.SSessSSeSS....essSSeSS.",
    ".eSSSSSSSSe..eSSSSSSSSe...esSSSSSe...eSSSSSSSe..",
    "eSesSwwSSeSe..esSwwSSe....esSwwSSe..SSesSwwSSe..",
    "SSessSSSSeSS..essSSSSe....essSSSSe....essSSSSe..",
    "..esSeesSe....esSeesSe...esSSeesSSe...esSeesSSe.",
    "..esSeesSe...esSe..esSe.esSe....esSe..esSe.eesSe",
    "..esse.esse..sse....ess..ee......ee...esse...ee.",
    NULL};
static const uint32_t astronaut_colors[] = {
    0xff00ff, 0xc0c0c0, 0x808080, 0x404040, 0x141030, 0xffffff};
// clang-format on

ink_surface *swarm_sheet(void)
{
    return art_from_text(astronaut, ".Ssevw", astronaut_colors);
}

static art_color space(float x, float y)
{
    float gas = art_noise(x / 260, y / 260, 64, 4) * 0.35F +
                art_edge(620, 0, hypotf(x - SWARM_WIDTH / 2.0F, (y - SWARM_HEIGHT / 2.0F) * 1.5F));
    art_color color = art_blend(art_rgb(0x04040e, 1), art_rgb(0x2c1858, 1), art_clamp(gas));
    float star = art_edge(0.002F, 0, art_random((int32_t)x, (int32_t)y));
    return art_blend(color, art_rgb(0xc8d8ff, 1), star * star);
}

ink_surface *swarm_space(void)
{
    return art_from_shader(SWARM_WIDTH, SWARM_HEIGHT, INK_FORMAT_RGBX32, space);
}

void swarm_suit(ink_swap *swaps, int32_t wearer, float distance)
{
    static const uint32_t hues[] = {0xfffbe0, 0xffe070, 0xff9838, 0xff4870, 0xc848e8,
                                    0x6068ff, 0x30b0ff, 0x38f0d0, 0x90ff80};
    float along = art_clamp(distance + (art_random(wearer, 11) - 0.5F) * 0.16F) * 7.99F;
    size_t hue = (size_t)along;
    art_color cloth =
        art_blend(art_rgb(hues[hue], 1), art_rgb(hues[hue + 1], 1), along - (float)hue);
    cloth = art_blend(cloth, art_rgb(0xffffff, 1), art_random(wearer, 12) * 0.25F);
    ink_color suit = INK_RGB3(art_byte(cloth.r), art_byte(cloth.g), art_byte(cloth.b));
    ink_color night = ink_color_mix(INK_RGB(0xffb030), INK_RGB(0x200c48), art_byte(distance * 4));
    swaps[0] = (ink_swap){SUIT, suit};
    swaps[1] = (ink_swap){SUIT_SHADE, ink_color_mix(suit, night, 60)};
    swaps[2] = (ink_swap){SUIT_EDGE, ink_color_mix(suit, night, art_byte(0.5F + distance))};
}
