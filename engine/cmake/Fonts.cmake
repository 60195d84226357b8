# The two stock fonts: the system's copy if it is the pinned one, and otherwise a fetched one.

# quiver_font(VARIABLE NAME SOURCE). A file that the user names in VARIABLE is taken as it is.
function(quiver_font variable name source)
  if(NOT EXISTS "${${variable}}")
    unset(${variable} CACHE)
    set(found /usr/share/fonts/truetype/${source}/${name}.ttf)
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

quiver_font(QUIVER_FONT NanumGothic nanum)
quiver_font(QUIVER_FALLBACK_FONT DejaVuSans dejavu)

function(quiver_embed_fonts target)
  get_filename_component(folder ${QUIVER_FONT} DIRECTORY)
  quiver_embed(${target} font_files ${folder} ${QUIVER_FONT})
  get_filename_component(folder ${QUIVER_FALLBACK_FONT} DIRECTORY)
  quiver_embed(${target} fallback_font_files ${folder} ${QUIVER_FALLBACK_FONT})
endfunction()
