# Finds or fetches the pinned tarballs that Manifest.cmake lists; docs/installing.md gives the order.
set(QUIVER_SOURCES "" CACHE PATH "A folder of source tarballs, tried before the network")
set(QUIVER_DOWNLOADS ${PROJECT_BINARY_DIR}/sources CACHE PATH "Where fetched tarballs are kept")
set(QUIVER_SOURCE_TIMEOUT 5) # seconds of silence after which a server is given up

# quiver_pin(NAME VERSION SHA256 UPSTREAM_URL DEBIAN_POOL_PATH). A later pin is a last resort.
macro(quiver_pin name version sha256 url pool_path)
  list(APPEND QUIVER_VERSIONS_${name} ${version})
  set(QUIVER_PIN_${name}_${version} ${sha256} ${url} ${pool_path})
endmacro()

# The mirrors that apt uses for the system's own release.
function(quiver_list_mirrors result)
  execute_process(COMMAND sh -c [[. /etc/os-release
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
      sed -nE "s/^(${VERSION_CODENAME:-sid}|(old|un)?stable|testing|sid) //p" | uniq]]
    OUTPUT_VARIABLE lines ERROR_QUIET)
  string(REGEX MATCHALL "[^\n]+" mirrors "${lines}")
  set(${result} ${mirrors} PARENT_SCOPE)
endfunction()

# CMake has no limit on connecting alone, so only a server that has begun to send gets more time.
function(quiver_download_upstream url path)
  file(DOWNLOAD ${url} ${path} TLS_VERIFY ON TIMEOUT ${QUIVER_SOURCE_TIMEOUT} STATUS status)
  if(status MATCHES "^28;" AND EXISTS ${path})
    file(SIZE ${path} size)
    if(size GREATER 0)
      file(DOWNLOAD ${url} ${path} TLS_VERIFY ON INACTIVITY_TIMEOUT ${QUIVER_SOURCE_TIMEOUT}
        STATUS status)
    endif()
  endif()
  list(POP_FRONT status code problem)
  if(code EQUAL 0)
    set(problem "")
  elseif(code EQUAL 22)
    set(problem "the server does not offer it")
  endif()
  set(problem "${problem}" PARENT_SCOPE)
endfunction()

# apt's own downloader knows the machine's proxies, credentials and mirror lists.
function(quiver_download_with_apt url path)
  execute_process(COMMAND /usr/lib/apt/apt-helper -o Acquire::Retries=0 -o APT::Sandbox::User=root
    -o Acquire::http::Timeout=${QUIVER_SOURCE_TIMEOUT} download-file ${url} ${path}
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  set(problem "" PARENT_SCOPE)
  if(failed)
    set(problem "apt cannot fetch it" PARENT_SCOPE)
  endif()
endfunction()

# Sets `tarball` to the file if it is the pinned one, and otherwise adds the reason to `tried`.
macro(quiver_consider path origin)
  if(NOT problem)
    file(SHA256 ${path} actual)
    if(actual STREQUAL sha256)
      set(tarball ${downloads}/${file_name}) # kept, for when that folder or server is gone
      execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different ${path} ${tarball})
    else()
      set(problem "refused, because its SHA-256 is ${actual}")
      message(WARNING "${origin}: ${problem}")
    endif()
  endif()
  if(problem)
    string(APPEND tried "  ${origin}: ${problem}\n")
  endif()
endmacro()

macro(quiver_try_download method from)
  if(NOT tarball)
    message(STATUS "Fetching ${from}")
    cmake_language(CALL quiver_download_${method} ${from} ${downloads}/partial)
    quiver_consider(${downloads}/partial ${from})
    file(REMOVE ${downloads}/partial)
  endif()
endmacro()

macro(quiver_try_folders)
  get_filename_component(debian_name ${pool_path} NAME)
  foreach(place ${places})
    foreach(path ${place}/${file_name} ${place}/${debian_name})
      set(problem "")
      if(NOT tarball AND EXISTS ${path})
        quiver_consider(${path} ${path})
      endif()
    endforeach()
  endforeach()
endmacro()

macro(quiver_try_network)
  string(APPEND wanted "  ${url}\n    SHA-256 ${sha256}\n")
  quiver_try_download(upstream ${url})
  quiver_list_mirrors(mirrors)
  foreach(mirror ${mirrors})
    quiver_try_download(with_apt ${mirror}${pool_path})
  endforeach()
endmacro()

# quiver_unpack(NAME FOLDER) makes FOLDER a fresh copy of the source. Tarballs on the machine come
# before any download, so that a finished build never needs the network again.
function(quiver_unpack name folder)
  string(TOUPPER QUIVER_${name}_VERSION choice)
  set(versions ${QUIVER_VERSIONS_${name}})
  if(${choice})
    if(NOT ${choice} IN_LIST versions)
      list(JOIN versions " or " versions)
      message(FATAL_ERROR "${choice} is ${${choice}}, but must be ${versions}.")
    endif()
    set(versions ${${choice}})
  endif()
  set(downloads ${QUIVER_DOWNLOADS})
  file(MAKE_DIRECTORY ${downloads})
  set(tarball "")
  set(places ${downloads} ${QUIVER_SOURCES} $ENV{QUIVER_SOURCES})
  list(REMOVE_DUPLICATES places)
  list(JOIN places ", " tried)
  set(tried "  the folders ${tried}\n")
  foreach(route folders network)
    foreach(version ${versions})
      set(pin ${QUIVER_PIN_${name}_${version}})
      list(POP_FRONT pin sha256 url pool_path)
      get_filename_component(file_name ${url} NAME)
      if(NOT tarball)
        cmake_language(CALL quiver_try_${route})
      endif()
    endforeach()
  endforeach()
  if(NOT tarball)
    message(FATAL_ERROR "Quiver cannot get the source of ${name}. Get one of these files, on "
      "another machine if need be:\n${wanted}Put it in this folder, or name its own folder in the "
      "environment variable QUIVER_SOURCES:\n"
      "  ${downloads}\nThese were tried:\n${tried}")
  endif()
  message(STATUS "Using ${tarball}")
  file(REMOVE_RECURSE ${folder} ${folder}.new)
  file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${folder}.new)
  if(tarball MATCHES "\\.deb$")
    file(ARCHIVE_EXTRACT INPUT ${folder}.new/data.tar.xz DESTINATION ${folder})
  else()
    file(GLOB top ${folder}.new/*)
    file(RENAME ${top} ${folder})
  endif()
  file(REMOVE_RECURSE ${folder}.new)
endfunction()

# quiver_source(NAME RESULT) gives the folder of a source that the build does not edit.
function(quiver_source name result)
  set(folder ${PROJECT_BINARY_DIR}/unpacked/${name}-${QUIVER_VERSIONS_${name}})
  if(NOT EXISTS ${folder}.done)
    quiver_unpack(${name} ${folder})
    file(TOUCH ${folder}.done)
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()
