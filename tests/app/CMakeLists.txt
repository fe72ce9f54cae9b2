southpaw_add_tests(app SOURCES app_test.cpp LIBRARIES southpaw_gpu_test_support southpaw::app)

# These open real windows, so they get a display of their own.
find_package(X11 REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)
southpaw_add_program(window_tests
    SOURCES window_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::app GTest::gtest_main X11::X11)
add_test(NAME app.windows COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1400x900x24" $<TARGET_FILE:window_tests>)
# A hardware driver cannot show anything on that display.
set_tests_properties(app.windows PROPERTIES ENVIRONMENT SOUTHPAW_ADAPTER=llvmpipe TIMEOUT 300)
