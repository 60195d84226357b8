# How all of Quiver's C is compiled.

# quiver_compile(TARGET [SYSTEM_CALLS]). Without that word, the system's headers offer only C11.
function(quiver_compile target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(SYSTEM_CALLS IN_LIST ARGN)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE _WIN32_WINNT=0x0A00)
  endif()
  # A fused multiply-add rounds differently, which would make results depend on the CPU.
  # Link-time optimisation would leave no machine code for Library.cmake to seal.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno $<$<PLATFORM_ID:Linux>:-fno-plt> -fno-lto
    -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla $<$<BOOL:${QUIVER_WERROR}>:-Werror>)
  if(NOT QUIVER_AVX512)
    target_compile_definitions(${target} PRIVATE WITHOUT_AVX512)
  endif()
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
    # The x87 rounds differently, and clang 14 garbles thread-local access with no PLT.
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse -fplt)
  endif()
  if(WIN32)
    # GCC takes the stack for more aligned than Windows keeps it, and would crash on wide vectors.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    if(NOT SYSTEM_CALLS IN_LIST ARGN)
      target_compile_definitions(${target} PRIVATE QV_BUILDING_LIBRARY)
    endif()
  elseif(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  endif()
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/engine/include)
  if(QUIVER_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${QUIVER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${QUIVER_SANITIZE})
  endif()
endfunction()

# Compiles kernels once for each vector width (see base/lanes.h) and adds the targets to a list.
function(quiver_compile_kernels list_name)
  set(widths 4)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND widths 8)
    if(QUIVER_AVX512)
      list(APPEND widths 16)
    endif()
  endif()
  set(flags_8 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(flags_16 ${flags_8} -mavx512f -mavx512dq -mavx512bw -mavx512vl)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION MATCHES "^(18|19|20)\\.")
    list(APPEND flags_16 -mevex512) # which these leave off when the CPU is named, as zig does
  endif()
  foreach(lanes ${widths})
    add_library(quiver_kernels_${lanes} OBJECT ${ARGN})
    quiver_compile(quiver_kernels_${lanes})
    target_compile_definitions(quiver_kernels_${lanes} PRIVATE LANES=${lanes})
    target_compile_options(quiver_kernels_${lanes} PRIVATE ${flags_${lanes}})
    if(lanes GREATER 4) # reading this header takes longer than compiling most kernels
      target_precompile_headers(quiver_kernels_${lanes} PRIVATE <immintrin.h>)
    endif()
    list(APPEND ${list_name} quiver_kernels_${lanes})
  endforeach()
  set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()
