parlor_test(protocol
  SOURCES messages_test.cpp narration_test.cpp schema_test.cpp
  LIBRARIES parlor_engine nlohmann_json::nlohmann_json
  PROGRAMS parlor-server parlor-bot)
