# A program of its own, because it replaces operator new.
southpaw_add_tests(steady
    SOURCES heap.cpp steady_test.cpp
    LIBRARIES southpaw::app)
