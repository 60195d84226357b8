# The three stock fonts: the system's copy if it is the pinned one, and otherwise a fetched one.

# quiver_font(VARIABLE NAME SOURCE FOLDER). A file that the user names in VARIABLE is taken as it is.
function(quiver_font variable name source installed_in)
  if(NOT EXISTS "${${variable}}")
    unset(${variable} CACHE)
    set(found /usr/share/${installed_in}/${name}.ttf)
    if(EXISTS ${found})
      file(SHA256 ${found} digest)
    endif()
    if(NOT digest STREQUAL QUIVER_SHA256_${name})
      quiver_source(${source} folder)
      set(found ${folder}${found})
    endif()
    set(${variable} ${found} CACHE FILEPATH "${name}.ttf")
  endif()
  file(SHA256 ${${variable}} digest)
  if(NOT digest STREQUAL QUIVER_SHA256_${name})
    message(WARNING "${${variable}} is not the pinned ${name}.ttf, so text may measure "
      "differently and replays may not match. Configure with -U${variable} to get that one.")
  endif()
endfunction()

quiver_font(QUIVER_FONT NanumGothic nanum fonts/truetype/nanum)
quiver_font(QUIVER_FALLBACK_FONT DejaVuSans dejavu fonts/truetype/dejavu)
quiver_font(QUIVER_CJK_FONT DroidSansFallback droid fonts-droid-fallback/truetype)

# Cuts a font down, with every measure and glyph number as it was. Two licences ask that an altered
# font give up its name, so only the notices stay in its name table.
function(quiver_subset font ranges result)
  find_program(QUIVER_SUBSETTER hb-subset REQUIRED)
  execute_process(COMMAND ${QUIVER_SUBSETTER} --unicodes=${ranges} --retain-gids --no-hinting
    --notdef-outline --name-IDs=0,13,14 --passthrough-tables --drop-tables-=kern
    --drop-tables+=TSI0,TSI1,TSI2,TSI3,TSI5 --output-file=${result} ${font} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The web's engine holds only RANGES of a font. `quiver pack` adds the whole for any other character,
# except in the further ranges given, for which the font is never asked.
function(quiver_embed_font target symbol font name ranges)
  if(EMSCRIPTEN)
    set(whole ${PROJECT_BINARY_DIR}/web/${name}.ttf)
    string(JOIN , spared ${ranges} ${ARGN})
    file(WRITE ${PROJECT_BINARY_DIR}/web/${name}.ranges ${spared})
    quiver_subset(${font} 0-10ffff ${whole})
    execute_process(COMMAND gzip -9nf ${whole} COMMAND_ERROR_IS_FATAL ANY)
    quiver_subset(${font} ${ranges} ${PROJECT_BINARY_DIR}/${name}.ttf)
    set(font ${PROJECT_BINARY_DIR}/${name}.ttf)
  endif()
  get_filename_component(folder ${font} DIRECTORY)
  quiver_embed(${target} ${symbol} ${folder} ${font})
endfunction()

function(quiver_embed_fonts target)
  # All but Hangul, kana and hanja.
  quiver_embed_font(${target} font_files ${QUIVER_FONT} NanumGothic
    0-10ff,1200-2fff,fb00-10ffff)
  # Latin, punctuation, arrows and shapes, and East Asia, where it has next to nothing to add.
  quiver_embed_font(${target} fallback_font_files ${QUIVER_FALLBACK_FONT} DejaVuSans
    0-17f,1100-11ff,2000-206f,20a0-20bf,2190-21ff,25a0-25ff,2605-2606,2660-2667,3000-dfff,f900-faff,feff-ffff)
  # The punctuation that Korean shares. asset/fonts.c asks it only for East Asia's characters.
  quiver_embed_font(${target} cjk_font_files ${QUIVER_CJK_FONT} DroidSansFallback
    3000-301f 0-2e7f,3130-318f,a000-f8ff,fb00-fe2f,fe70-feff,fff0-10ffff)
endfunction()
