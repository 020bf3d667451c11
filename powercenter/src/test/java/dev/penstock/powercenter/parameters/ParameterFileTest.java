package dev.penstock.powercenter.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParameterFileTest {
    private static final ParameterFile FILE = ParameterFile.parse("""
            \uFEFF[Global]\r
            $$a=global\r
            $$b=global
            $$c=global
            $$d=global
            a comment
            [Sales.WF:wf_load.WT:wl.ST:s_orders]
            $$A=in worklet
            [SALES.wf:wf_load]
            $$a=workflow
            $$b=workflow
            $$spaced = x=1\s
            [s_orders]
            $$b=session
            $$c=<null>
            [Service:IS_prod]
            $$d=service
            [s_orders]
            $$b=second heading
            """);

    @Test
    void theNarrowestSectionWins() {
        assertThat(FILE.values(new ParameterFile.Place("Sales", "wf_load", List.of("wl"), "s_orders")))
                .containsEntry("$$a", "in worklet")
                .containsEntry("$$B", "session")
                .containsEntry("$$c", null)
                .containsEntry("$$d", "service")
                .containsEntry("$$spaced ", " x=1 ");
        assertThat(FILE.values(new ParameterFile.Place("Sales", "wf_load", List.of(), null)))
                .containsEntry("$$a", "workflow")
                .containsEntry("$$c", "global");
        assertThat(FILE.values(new ParameterFile.Place("Other", "wf_load", List.of(), "s_x")))
                .containsEntry("$$a", "global");
    }

    @Test
    void variablesArePastedByTheLongestName() {
        Map<String, String> values = ServiceVariables.defaults(Path.of("/home"));
        values.putAll(Map.of("$$Y", "1", "$$YEAR", "2024", "$$PRICE", "$PMRootDir", "$ParamLoop", "a$ParamLoop"));
        assertThat(ServiceVariables.expand("$pmsourcefiledir/$$YEAR_$$Y.csv $HOME $$PRICE", values))
                .isEqualTo("/home/SrcFiles/2024_1.csv $HOME $PMRootDir");
        assertThatThrownBy(() -> ServiceVariables.expand("$ParamLoop", values))
                .hasMessageContaining("refers to itself");
    }

    @Test
    void pathsAreRemappedByWholeNames() {
        PathMap map = PathMap.parse("C:\\Data\\=/srv/data; c:\\data\\in=/in;\\\\host\\share=/mnt;/old=/new");
        assertThat(Stream.of(
                                "c:\\DATA\\x.csv",
                                "C:\\Data\\in\\y",
                                "C:\\Database\\z",
                                "\\\\host\\share\\a",
                                "/old/b",
                                "/OLD/b")
                        .map(map::apply))
                .containsExactly("/srv/data/x.csv", "/in/y", "C:/Database/z", "/mnt/a", "/new/b", "/OLD/b");
    }
}
