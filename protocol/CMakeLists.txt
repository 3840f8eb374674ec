parlor_library(protocol
  address.cpp captions.cpp contact.cpp csv.cpp decode.cpp discovery.cpp encode.cpp lines.cpp
  invitation.cpp replay_file.cpp sign_in.cpp text.cpp json/document.cpp json/reader.cpp saves/save_reader.cpp
  saves/save_writer.cpp wording/chutes.cpp wording/tankwar.cpp wording/wording.cpp
  wording/zapper.cpp)
target_link_libraries(parlor_protocol
  PUBLIC parlor_games
  PRIVATE parlor_platform csv nlohmann_json::nlohmann_json qrcodegen
          PkgConfig::utf8proc)
# nlohmann's lexer is the largest cost of a turn, and the extra inlining takes a tenth off it.
set_source_files_properties(json/document.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
