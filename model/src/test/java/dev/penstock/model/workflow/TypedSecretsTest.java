package dev.penstock.model.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Problem;
import dev.penstock.model.text.Yaml;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedSecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "PGPASSWORD=tiger psql dw | true",
                "load --password tiger | true",
                "curl https://ann:tiger@host/x | true",
                "sqlplus -s scott/tiger@dw | true",
                "mysql -u ann -ptiger dw | true",
                "PGPASSWORD=$$db_password psql dw | false",
                "sqlplus scott/$$db_password@dw | false",
                "load --password-file /etc/dw | false",
                "curl https://host:8443/x | false"
            })
    void aCommandWithAPasswordInItGetsAWarningThatDoesNotRepeatIt(String command, boolean warned) {
        Filed workflow = Yaml.read(
                        "{kind: workflow, name: w, tasks: [{kind: command, name: c, commands: ['" + command + "']}]}",
                        "w.yaml")
                .getFirst();
        List<Problem> problems = new Catalog(List.of(workflow)).validate(workflow);
        assertThat(problems).hasSize(warned ? 1 : 0);
        assertThat(problems.toString()).doesNotContain("tiger");
    }
}
